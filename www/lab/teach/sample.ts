/** The ways to change the sample from within a lesson: examples, and a slider that stays in reach. */

import { tickStep } from "d3-array";
import { html, nothing } from "lit";
import type { TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Answer, Example } from "../../core/gauge.ts";
import { grade } from "../../element/result.ts";
import { valueOf } from "../../element/view.ts";
import type { Fields, Typed } from "../../element/view.ts";
import { rounded } from "./parts.ts";

export function exampleButtons(
  fields: Fields,
  examples: Example[],
  fill: (values: Typed) => void,
): TemplateResult {
  const button = (example: Example): TemplateResult =>
    html`<button title=${example.source} @click=${() => fill(fields.valuesOf(example))}>
      ${example.name}
    </button>`;
  return html`<div class="chooser" role="group" aria-label="Examples">${examples.map(button)}</div>`;
}

export function exampleMenu(
  fields: Fields,
  values: Typed,
  fill: (values: Typed) => void,
): TemplateResult | typeof nothing {
  const { examples } = fields.description;
  const pick = (event: Event): void => {
    const example = examples[(event.target as HTMLSelectElement).selectedIndex - 1];
    if (example) fill(fields.valuesOf(example));
  };
  if (examples.length === 0) return nothing;
  const shown = examples.find(
    (example) => JSON.stringify(fields.valuesOf(example)) === JSON.stringify(values),
  );
  return html`<select aria-label="Example" @change=${pick}>
    <option .selected=${live(!shown)} disabled>Try an example…</option>
    ${examples.map((example) => html`<option .selected=${live(example === shown)}>${example.name}</option>`)}
  </select>`;
}

export interface Dial {
  /** The input that the slider moves. */
  name: string;
  select: (name: string) => void;
  type: (values: Typed) => void;
}

/** An analysis has no slider, because one oxide cannot move without the others. */
export function dial(fields: Fields, answer: Answer, { name, select, type }: Dial): unknown {
  const inputs = fields.description.inputs.filter(({ role, range }) => role !== "aside" && range);
  const input = inputs.find((input) => input.name === name) ?? inputs[0];
  if (!input?.range || fields.description.oxides || answer.inputs.length === 0) return nothing;
  const inField = (value: number): number => Number(fields.textOf(input, value).replace("−", "-"));
  const [min, max] = [inField(input.range.min), inField(input.range.max)];
  const step = tickStep(min, max, 250);
  const tidy = (value: number): string => Number(value.toPrecision(10)).toString();
  const reading = answer.inputs.find((reading) => reading.name === input.name);
  const value = reading && inField(reading.value);
  const text = value === undefined ? "not given" : `${rounded(value, 5)} ${fields.unitOf(input)}`.trim();
  return html`<div class="dial" role="group" aria-label="Change the sample">
    <select aria-label="Input to slide" @change=${(event: Event) => select(valueOf(event))}>
      ${inputs.map((it) => html`<option value=${it.name} .selected=${live(it === input)}>${it.label}</option>`)}
    </select>
    <b class="reading">${text}</b>
    <input
      type="range"
      aria-label=${input.label}
      aria-valuetext=${text}
      min=${tidy(Math.ceil(min / step) * step)}
      max=${tidy(Math.floor(max / step) * step)}
      step=${tidy(step)}
      .value=${live(tidy(value ?? (min + max) / 2))}
      @input=${(event: Event) => type({ [input.name]: valueOf(event) })}
    />
    <span class="outcome"><b>${answer.shown?.headline ?? "No answer"}</b> ${grade(answer.evidence)}</span>
  </div>`;
}
