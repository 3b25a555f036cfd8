/** Small templates that several chapters share. */

import { html, nothing, svg } from "lit";
import type { TemplateResult } from "lit";
import type { Description } from "../../core/gauge.ts";
import { percent, subscripts, withUnit } from "../../element/format.ts";

export function rounded(value: number, digits = 3): string {
  return Number(value.toPrecision(digits)).toString().replace(/^-/, "−");
}

export function titled({ label, unit }: { label: string; unit: string }): string {
  return withUnit(label, unit);
}

/** An input's label, with subscripts if it is an oxide. */
export function named({ oxides }: Description, label: string): string {
  return oxides && /^([A-Z][a-z]?\d?)+$/.test(label) ? subscripts(label) : label;
}

export interface Choice {
  label: unknown;
  pressed: boolean;
  disabled?: boolean;
  press: () => void;
}

/** Buttons of which one is pressed. */
export function chooser(name: string, choices: Choice[], style = ""): TemplateResult {
  const button = ({ label, pressed, disabled, press }: Choice): TemplateResult =>
    html`<button aria-pressed=${pressed ? "true" : "false"} ?disabled=${disabled} @click=${press}>
      ${label}
    </button>`;
  return html`<div class="chooser ${style}" role="group" aria-label=${name}>${choices.map(button)}</div>`;
}

export function more(summary: string, content: unknown): TemplateResult {
  return html`<details>
    <summary>${summary}</summary>
    <div class="stack">${content}</div>
  </details>`;
}

/** The first cell of each row names it. A wide table scrolls, by keyboard too. */
export function table(caption: string, headings: unknown[], rows: unknown[][]): TemplateResult {
  const heading = (text: unknown, at: number): TemplateResult =>
    html`<th scope="col" class=${at ? "figures" : nothing}>${text}</th>`;
  const row = ([name, ...cells]: unknown[]): TemplateResult =>
    html`<tr>
      <th scope="row">${name}</th>
      ${cells.map((cell) => html`<td class="number">${cell}</td>`)}
    </tr>`;
  return html`<div class="scrolls" tabindex="0" role="group" aria-label=${caption}>
    <table>
      <caption>
        ${caption}
      </caption>
      <thead>
        <tr>
          ${headings.map(heading)}
        </tr>
      </thead>
      <tbody>
        ${rows.map(row)}
      </tbody>
    </table>
  </div>`;
}

/** Gives a value's place in a table cell, where the cell spans all of `values`. */
export function across(values: number[]): (value: number) => number {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  return (value) => (most > least ? 0.02 + (0.96 * (value - least)) / (most - least) : 0.5);
}

/** A bar between two places in a table cell. */
export function bar(from: number, to: number, style: string): TemplateResult {
  const [x, width] = [percent(Math.min(from, to)), percent(Math.abs(to - from))];
  return svg`<rect class=${style} x=${x} width=${width} y="20%" height="60%" rx="2" />`;
}

/** A line down a table cell. */
export function upright(at: number, style = "axis", from = "0", to = "100%"): TemplateResult {
  return svg`<line class=${style} x1=${percent(at)} x2=${percent(at)} y1=${from} y2=${to} />`;
}
