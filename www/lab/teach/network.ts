/** A network with its activations, its equations and its spreadsheet formula. */

import { html, nothing } from "lit";
import type { TemplateResult } from "lit";
import type { NetworkChoice, NetworkFigure, NetworkNeuron } from "../../../build/full/core.js";
import { fixed, signed, subscripts } from "../../element/format.ts";
import { copy } from "../../page/clipboard.ts";
import { key } from "./chart.ts";
import type { Context } from "./context.ts";
import { equation, inline, symbol } from "./equation.ts";
import { networkDrawing } from "./network-drawing.ts";
import { chooser, more, table } from "./parts.ts";

/** Each button shows its network's result, so that their disagreement is plain. */
export function networkChooser({ options, chosen }: NetworkChoice, context: Context): unknown {
  const choices = options.map(({ name, fed, text }) => ({
    label: html`<b>${name}</b> <small>${fed ? `gives ${text}` : `needs ${text}`}</small>`,
    pressed: name === chosen,
    disabled: !fed,
    press: () => context.choose({ network: name }),
  }));
  return options.length > 1 ? chooser("Network", choices, "cards") : nothing;
}

export function networkChapter(figure: NetworkFigure, context: Context): TemplateResult {
  const { choice, neurons } = figure;
  const chosen = Math.min(context.picks.neuron, neurons.length - 1);
  return html`<p>
      A network is many small sums. Each neuron weighs the inputs, adds them up and squashes the total along
      an S-shaped curve. A last neuron does the same to theirs.
    </p>
    ${networkChooser(choice, context)} ${networkDrawing(figure, chosen, context)}
    ${key(["up", "Adds"], ["down", "Subtracts"], ["thick", "Thicker is stronger"])}
    ${neuronStory(neurons[chosen], chosen)} ${standing(figure, context)}
    <div>
      ${more("The equations, step by step", steps(figure))}
      ${more("Copy as a spreadsheet formula", spreadsheet(figure, context))}
      ${more("The numbers as a table", activations(figure))}
    </div>`;
}

function neuronStory(neuron: NetworkNeuron | undefined, at: number): unknown {
  if (!neuron) return nothing;
  const { sum, activation, equation } = neuron;
  const flat = Math.abs(activation) > 0.95;
  return html`<p class="message story">
    <b>Neuron ${at + 1}</b> adds up to ${fixed(sum, 2)}, squashes that to ${fixed(activation, 2)}, multiplies
    by its gain and passes on ${signed(equation.subject.value, 2)}.
    ${
      flat
        ? "It is on a flat end of its curve, so a small change of input hardly moves it."
        : "It is on the slope of its curve, so it reacts to a small change of input."
    }
    <span class="muted">Choose another neuron, or move the slider.</span>
  </p>`;
}

/** A lone network's number must not pass for the calculator's answer. */
function standing({ choice, weight, doubt }: NetworkFigure, { answer }: Context): unknown {
  const given = html`<b>${answer.shown?.headline}</b> ${answer.unit} (${answer.shown?.detail})`;
  if (weight === undefined) return html`<p>The calculator gives ${given}.</p>`;
  return html`<p>
    <b>One network is not the answer.</b> The calculator averages it with the other published equations, and
    gives ${given}. ${choice.chosen} has ${fixed(100 * weight, 0)} % of the weight. ${doubt}
  </p>`;
}

function steps({ inputs, neurons, output }: NetworkFigure): TemplateResult {
  const scaling = inputs.map(
    ({ label, valueText, normalised }) =>
      html`<p class="muted">
          ${inline(symbol({ ...normalised.subject, letter: "x" }))} is ${label}: ${valueText}
        </p>
        ${equation(normalised)}`,
  );
  return html`<p class="muted">
      Underlined numbers come from this sample. They are shown rounded, and carried forward unrounded.
    </p>
    <h3>1. Scale each input to about −1 … 1</h3>
    ${scaling}
    <h3>2. Each neuron weighs, adds and squashes</h3>
    ${neurons.map((neuron) => equation(neuron.equation))}
    <h3>3. Add the neurons, squash, and scale back</h3>
    ${output.map(equation)}`;
}

function spreadsheet({ spreadsheet }: NetworkFigure, context: Context): TemplateResult {
  if (!spreadsheet) return html`<p>This network is too large for one spreadsheet formula.</p>`;
  const { decimalComma, copyReport } = context.picks;
  const { formula, cells } = decimalComma ? spreadsheet.decimalComma : spreadsheet.decimalPoint;
  const copyCells = async (): Promise<void> => {
    const refused = "The browser refused. Select the formula below and copy it.";
    context.pick({ copyReport: (await copy(cells)) ? "Copied. Paste at cell A1." : refused });
  };
  return html`<p>
      Paste at cell A1 to get the inputs in row 2, in the model's units, and the whole network as one formula
      beside them. The formula checks nothing and has no range.
    </p>
    <div class="actions">
      <button class="primary" @click=${copyCells}>Copy inputs and formula</button>
      <label>
        <input
          type="checkbox"
          .checked=${decimalComma}
          @change=${() => context.pick({ decimalComma: !decimalComma, copyReport: "" })}
        />
        Decimal commas
      </label>
      <span role="status">${copyReport}</span>
    </div>
    <textarea readonly rows="6" aria-label="Spreadsheet formula" .value=${formula}></textarea>`;
}

function activations({ inputs, neurons }: NetworkFigure): TemplateResult {
  const rows = neurons.map(({ signals, sum, activation, equation }, at) => [
    subscripts(`A${(at + 1).toString()}`),
    ...[...signals, sum, activation, equation.subject.value].map((value) => fixed(value, 3)),
  ]);
  const headings = inputs.map(({ label }) => `From ${label}`);
  return table(
    "What each neuron receives and passes on",
    ["Neuron", ...headings, "Sum with bias", "Squashed", "Passes on"],
    rows,
  );
}
