/** A network as three columns of nodes, with the wires drawn in the gaps between them. */

import { range } from "d3-array";
import { html, svg } from "lit";
import type { TemplateResult } from "lit";
import type { NetworkFigure, NetworkNeuron } from "../../../build/full/core.js";
import { fixed, signed, subscripts } from "../../element/format.ts";
import type { Context } from "./context.ts";

interface Wire {
  /** Heights, from 0 to 1. */
  from: number;
  to: number;
  signal: number;
  chosen: boolean;
}

/** Lets a unit wrap after its slash. */
const ZERO_WIDTH_SPACE = "\u200b";

const height = (at: number, nodes: unknown[]): number => (at + 0.5) / nodes.length;

function wires(all: Wire[]): TemplateResult {
  const strongest = Math.max(...all.map(({ signal }) => Math.abs(signal))) || 1;
  const path = ({ from, to, signal, chosen }: Wire): TemplateResult =>
    svg`<path
      class="${signal < 0 ? "down" : "up"} ${chosen ? "chosen" : ""}"
      d="M0 ${from} C0.5 ${from} 0.5 ${to} 1 ${to}"
      stroke-width=${1 + 5 * Math.sqrt(Math.abs(signal) / strongest)}
    />`;
  return html`<div class="wires">
    <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
      ${all.toSorted((a, b) => Number(a.chosen) - Number(b.chosen)).map(path)}
    </svg>
  </div>`;
}

const EDGE = 3.5;
const place = (sum: number, activation: number): [number, number] => [5 * sum, -11 * activation];
const S_CURVE = range(-EDGE, EDGE + 0.1, 0.25)
  .map((sum) => place(sum, Math.tanh(sum)).join())
  .join(" ");

/** Where the neuron sits on its tanh curve. */
function squash({ sum, activation }: NetworkNeuron): TemplateResult {
  const [x, y] = place(Math.max(-EDGE, Math.min(EDGE, sum)), activation);
  return html`<svg viewBox="-22 -16 44 32" aria-hidden="true">
    <polyline points=${S_CURVE} />
    <circle cx=${x} cy=${y} r="4" class=${activation < 0 ? "down" : "up"} />
  </svg>`;
}

export function networkDrawing(figure: NetworkFigure, chosen: number, context: Context): TemplateResult {
  const { inputs, neurons } = figure;
  const inward = neurons.flatMap(({ signals }, neuron) =>
    signals.map((signal, input) => ({
      from: height(input, inputs),
      to: height(neuron, neurons),
      signal,
      chosen: neuron === chosen,
    })),
  );
  const outward = neurons.map(({ equation }, neuron) => ({
    from: height(neuron, neurons),
    to: 0.5,
    signal: equation.subject.value,
    chosen: neuron === chosen,
  }));
  const neuronButton = (neuron: NetworkNeuron, at: number): TemplateResult =>
    html`<button
      class="node neuron"
      aria-pressed=${at === chosen ? "true" : "false"}
      @click=${() => context.pick({ neuron: at })}
    >
      ${squash(neuron)}
      <span
        ><small><span class="unseen">Neuron </span>${subscripts(`A${(at + 1).toString()}`)}</small>
        ${signed(neuron.equation.subject.value, 2)}</span
      >
    </button>`;
  return html`<div class="network" role="group" aria-label="The network">
    <small>Inputs</small><small>Neurons</small><small>Result</small>
    <div class="layer">
      ${inputs.map(
        ({ label, valueText, normalised }) =>
          html`<p class="node">
            <small>${label}</small> <b>${valueText}</b>
            <small>scaled ${fixed(normalised.subject.value, 2)}</small>
          </p>`,
      )}
    </div>
    ${wires(inward)}
    <div class="layer">${neurons.map(neuronButton)}</div>
    ${wires(outward)}
    <div class="layer">
      <p class="node result">
        <b>${figure.choice.options.find(({ name }) => name === figure.choice.chosen)?.text}</b>
        <small>${context.description.target.unit.replace("/", `/${ZERO_WIDTH_SPACE}`)}</small>
      </p>
    </div>
  </div>`;
}
