/** The sample mixed with calcite: every percentage moves, and most balances do not. */

import { html } from "lit";
import type { TemplateResult } from "lit";
import type { Diluted, Dilution } from "../../../build/full/core.js";
import { fixed, signed } from "../../element/format.ts";
import { grade } from "../../element/result.ts";
import type { Context } from "./context.ts";
import { key } from "./chart.ts";
import { across, bar, named, rounded, upright } from "./parts.ts";

export function dilutionChapter(dilutions: Dilution[], context: Context): TemplateResult {
  const { picks, description } = context;
  const mix = dilutions[picks.dilution];
  if (!mix) return html``;
  const share = `${mix.calcite.toString()} %`;
  const slide = (event: Event): void =>
    context.pick({ dilution: (event.target as HTMLInputElement).valueAsNumber });
  // One scale for every mixture, so that only the bars move.
  const scale = (kind: "parts" | "balances"): ((value: number) => number) =>
    across([0, ...dilutions.flatMap((dilution) => dilution[kind].map(({ after }) => after))]);
  const parts = mix.parts.map((part) => ({ ...part, label: named(description, part.label) }));
  const steady = mix.balances.filter(({ involved }) => !involved).length;
  const { outcome } = mix;
  return html`<p>
      Stir pure calcite (CaO and CO₂) into the sample. Its other minerals are just as they were, yet all their
      percentages fall together, which looks like a relation between them. Their ratios do not move.
    </p>
    <label class="slider">
      <span>Share of calcite</span>
      <input
        type="range"
        max=${dilutions.length - 1}
        .value=${picks.dilution.toString()}
        aria-valuetext=${share}
        @input=${slide}
      />
      <b aria-hidden="true">${share}</b>
    </label>
    <div class="pair">
      <div class="stack">
        <h3>Every percentage moves</h3>
        ${changes("Oxide, %", parts, scale("parts"), (value) => (value < 0.1 ? rounded(value, 2) : fixed(value, 2)))}
      </div>
      <div class="stack">
        <h3>${steady} of the ${mix.balances.length} balances stay</h3>
        ${changes("Balance", mix.balances, scale("balances"), (value) => signed(value, 2), true)}
        ${key(["mixed", "The mixture"], ["before", "The sample as it was"])}
      </div>
    </div>
    <p class="message story" role="status">
      Only the balances with CaO or CO₂ on one side notice the calcite.
      ${
        outcome
          ? html`With ${share} of it, the calculator gives
              <b>${outcome.shown.headline}</b> ${description.target.unit} ${grade(outcome.evidence)}`
          : `With ${share} of it, the calculator would refuse the mixture.`
      }
    </p>`;
}

function changes(
  heading: string,
  rows: Diluted[],
  x: (value: number) => number,
  write: (value: number) => string,
  marksSteady = false,
): TemplateResult {
  const row = ({ label, before, after, involved }: Diluted): TemplateResult => {
    const steady = marksSteady && !involved;
    return html`<tr class=${steady ? "steady" : ""}>
      <th scope="row">${label}${steady ? html` <b class="tag">stays</b>` : ""}</th>
      <td class="drawn">
        <svg aria-hidden="true">
          ${bar(x(0), x(after), "mixed")}${upright(x(0))}${upright(x(before), "before", "10%", "90%")}
        </svg>
      </td>
      <td class="number">${write(before)}</td>
      <td class="number"><b>${write(after)}</b></td>
    </tr>`;
  };
  return html`<table class="bars ${marksSteady ? "wordy" : ""}" aria-label=${heading}>
    <thead>
      <tr>
        <th scope="col" colspan="2">${heading}</th>
        <th scope="col" class="number">Was</th>
        <th scope="col" class="number">Now</th>
      </tr>
    </thead>
    <tbody>
      ${rows.map(row)}
    </tbody>
  </table>`;
}
