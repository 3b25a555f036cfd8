/** SHAP values laid end to end. The chart is a table, so a screen reader gets every number. */

import { html, mathml, nothing, svg } from "lit";
import type { TemplateResult } from "lit";
import type { WaterfallFigure, WaterfallStep } from "../../../build/full/core.js";
import { leadsWithRange, percent } from "../../element/format.ts";
import type { Context } from "./context.ts";
import { enclosed, inline } from "./equation.ts";
import { across, bar, chooser, more, named, titled, upright } from "./parts.ts";

export function waterfallChapter(figure: WaterfallFigure, context: Context): TemplateResult {
  const { description, answer, choices } = context;
  const { baseline, baselineText, steps, estimate, estimateText, errorText } = figure;
  const illustrative = answer.evidence === "illustrative";
  const reached = [baseline, ...steps.map(({ to }) => to)];
  // Small effects get short bars, and not a scale blown up to fit them.
  const [middle, least] = [(baseline + estimate) / 2, (description.usual.max - description.usual.min) / 16];
  const x = across([...reached, middle - least, middle + least]);
  const total = (label: unknown, value: number, text: string, from: string, to: string): TemplateResult =>
    html`<tr class="total">
      <th scope="row">${label}</th>
      <td class="drawn">
        <svg aria-hidden="true">
          ${upright(x(value), "link", from, to)}${svg`<circle cx=${percent(x(value))} cy="50%" r="6" />`}
        </svg>
      </td>
      <td class="number">${text}</td>
    </tr>`;
  const step = ({ label, valueText, from, to, changeText }: WaterfallStep): TemplateResult =>
    html`<tr>
      <th scope="row">${named(description, label)} <small>${valueText}</small></th>
      <td class="drawn">
        <svg aria-hidden="true">
          ${bar(x(from), x(to), to > from ? "up" : "down")}${upright(x(from), "link", "0", "80%")}
          ${upright(x(to), "link", "20%", "100%")}
        </svg>
      </td>
      <td class="number">${changeText}</td>
    </tr>`;
  const by = (label: string, byPart: boolean) => ({
    label,
    pressed: (choices.byPart ?? false) === byPart,
    press: () => context.choose({ byPart }),
  });
  const players = [by("By balance", false), by(description.oxides ? "By oxide" : "By part", true)];
  return html`<p>
      Knowing nothing about the sample, you would guess the model's average answer for
      ${description.background}. Each input then pushes the answer up or down. Its fair share of the push is
      its <b>SHAP value</b>, and the shares add up to the result.
    </p>
    <div class="heading">
      <h3 id="waterfall-title">${titled(description.target)}</h3>
      ${description.balances.length > 0 ? chooser("Share among", players) : nothing}
    </div>
    <table class="bars waterfall" aria-labelledby="waterfall-title">
      <tbody>
        ${total(html`Baseline <small>the average answer</small>`, baseline, baselineText, "50%", "100%")}
        ${steps.map(step)}
        ${total(leadsWithRange(answer.shown) ? "Centre of the range" : "This sample", estimate, estimateText, "0", "50%")}
      </tbody>
    </table>
    <p class="message story">
      The calculator gives <b>${answer.shown?.headline}</b> ${answer.unit} (${answer.shown?.detail}).
      ${
        illustrative
          ? "The model learnt from simulated samples, so these steps show its assumptions, not a finding."
          : "The steps describe the model. They do not prove a cause."
      }
    </p>
    <p class="muted">
      Rounding can make the steps seem not to add up.
      ${errorText ? `They were sampled, to about ±${errorText}.` : nothing}
    </p>
    <div>${more("The equation", definition)}</div>`;
}

const size = mathml`<mo stretchy="false" lspace="0" rspace="0">|</mo><mi>S</mi><mo stretchy="false" lspace="0" rspace="0">|</mo>`;

const definition = html`<p>
    Reveal the sample's inputs one at a time. An input's SHAP value is how far the average answer moves when
    it is revealed, averaged over every order of revealing them.
  </p>
  <p class="formula">
    ${inline(mathml`<msub><mi>φ</mi><mi>i</mi></msub><mo>=</mo>
      <munder><mo>∑</mo><mrow><mi>S</mi><mo>∌</mo><mi>i</mi></mrow></munder>
      <mfrac>
        <mrow>${size}<mo lspace="0" rspace="0.2em">!</mo>${enclosed(mathml`<mi>n</mi><mo>−</mo>${size}<mo>−</mo><mn>1</mn>`)}<mo>!</mo></mrow>
        <mrow><mi>n</mi><mo>!</mo></mrow>
      </mfrac>`)}
    ${inline(enclosed(mathml`<mi>v</mi>${enclosed(mathml`<mi>S</mi><mo>+</mo><mi>i</mi>`)}<mo>−</mo><mi>v</mi>${enclosed(mathml`<mi>S</mi>`)}`))}
  </p>
  <p>
    Here <i>n</i> is the number of inputs, and <i>v</i>(<i>S</i>) is the average answer when the inputs in
    <i>S</i> take the sample's values and the rest take those of the samples that it is compared with.
  </p>`;
