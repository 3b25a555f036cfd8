/** SHAP bars. The chart is a table, so a screen reader gets every number. */

import { html, nothing } from "lit";
import type { TemplateResult } from "lit";
import type { Contribution } from "../core/gauge.ts";
import { decimalsOf, fixed, leadsWithRange, percent, signed, subscripts } from "./format.ts";
import type { Actions, View } from "./view.ts";

/** Without `actions`, as on paper, it has no buttons. */
export function shapChart(view: View, actions?: Actions): TemplateResult | typeof nothing {
  const { description, answer, byOxide } = view;
  const { baseline, shown, contributionError } = answer;
  if (!shown) return nothing;
  if (baseline === undefined) return html`<p class="muted">Working out what moves the answer…</p>`;
  const parts = [...answer.contributions].sort((a, b) => Math.abs(b.contribution) - Math.abs(a.contribution));
  const sizes = parts.map(({ contribution }) => contribution);
  const [least, most] = [Math.min(0, ...sizes), Math.max(0, ...sizes)];
  // Small effects get short bars, and not a scale blown up to fit them.
  const span = Math.max(most - least, (description.usual.max - description.usual.min) / 8) || 1;
  const zero = 0.5 - (most + least) / 2 / span;
  const sumDecimals = decimalsOf(shown.estimate);
  const decimals = Math.max(1, sumDecimals);
  const valueText = ({ name, value, unit }: Contribution): string => {
    if (description.oxides) return byOxide ? `${Number(value.toPrecision(3)).toString()} %` : fixed(value, 2);
    const input = description.inputs.find((input) => input.name === name);
    return unit && input ? view.inShownUnit(input, value) : Number(value.toPrecision(5)).toString();
  };
  const bar = (part: Contribution): TemplateResult =>
    html`<tr>
      <th scope="row">${byOxide ? subscripts(part.label) : part.label} <small>${valueText(part)}</small></th>
      <td>
        <svg height="28" aria-hidden="true">
          <rect
            class="bar ${part.contribution > 0 ? "raises" : "lowers"}"
            x=${percent(zero + Math.min(0, part.contribution) / span)}
            width=${percent(Math.abs(part.contribution) / span)}
            y="6"
            height="16"
            rx="2"
          />
          <line x1=${percent(zero)} x2=${percent(zero)} y1="0" y2="28" />
        </svg>
      </td>
      <td class="number">${signed(part.contribution, decimals)}</td>
    </tr>`;
  const choice = (label: string, oxide: boolean): TemplateResult =>
    html`<button
      type="button"
      part="button"
      aria-pressed=${byOxide === oxide ? "true" : "false"}
      @click=${() => actions?.setByOxide(oxide)}
    >
      ${label}
    </button>`;
  return html`<section class="shap" part="chart" aria-labelledby="shap-title">
    <div class="heading">
      <h3 id="shap-title">What moves the answer</h3>
      ${description.oxides && actions ? html`<div class="switch">${choice("Balances", false)}${choice("Oxides", true)}</div>` : nothing}
    </div>
    <p class="muted">
      SHAP values${answer.unit && ` in ${answer.unit}`}, compared with ${description.background}.
      ${description.target.better ? `${description.target.better === "lower" ? "Lower" : "Higher"} is better.` : nothing}
      ${contributionError === undefined ? nothing : `Sampled, to about ±${contributionError.toPrecision(1)}.`}
    </p>
    <table aria-labelledby="shap-title">
      <tbody>
        <tr class="sum">
          <th scope="row">Their mean</th>
          <td></td>
          <td class="number">${fixed(baseline, sumDecimals)}</td>
        </tr>
        ${parts.map(bar)}
        <tr class="sum">
          <th scope="row">${leadsWithRange(shown) ? "Centre of the range" : "This sample"}</th>
          <td></td>
          <td class="number">${shown.estimate}</td>
        </tr>
      </tbody>
    </table>
  </section>`;
}
