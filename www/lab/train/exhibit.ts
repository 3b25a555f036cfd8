/** Lays out the core's findings: the conclusion first, and each kind of detail one tap away. */

import { html, nothing } from "lit";
import type { TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import type { Exhibit, Section, ShapFigures, Sheet } from "../../../build/full/core.js";
import { drawing, swarmDrawing } from "./figure/draw.ts";
import type { Drawing } from "./figure/draw.ts";
import "./figure/element.ts";

/** A section with its figures ready to draw. */
export interface Part extends Omit<Section, "figures"> {
  drawings: Drawing[];
}

export const part = ({ figures, ...rest }: Section): Part => ({ ...rest, drawings: figures.map(drawing) });

export function shapPart(shap: ShapFigures | undefined): Part {
  const drawings = shap ? [swarmDrawing(shap), ...shap.dependences.map(drawing)] : [];
  return { title: "SHAP values", note: shap ? "" : "Working them out…", sheets: [], drawings };
}

export function conclusion({ headline, caution, readings, sentences }: Exhibit): TemplateResult {
  const reading = ([label, value]: [string, string]): TemplateResult =>
    html`<div>
      <dt>${label}</dt>
      <dd>${value}</dd>
    </div>`;
  return html`<div class="conclusion">
    <p class="headline ${caution ? "caution" : ""}" role="status">${headline}</p>
    ${readings.length > 0 ? html`<dl class="readings">${readings.map(reading)}</dl>` : nothing}
    <div class="sentences">${sentences.map((sentence) => html`<p>${sentence}</p>`)}</div>
  </div>`;
}

export function notes(sentences: readonly string[]): TemplateResult | typeof nothing {
  if (sentences.length === 0) return nothing;
  return html`<ul class="notes muted">
    ${sentences.map((sentence) => html`<li>${sentence}</li>`)}
  </ul>`;
}

/** `name` makes the first cell of each row. */
export function sheet(
  { title, head, rows }: Sheet,
  name: (text: string, row: number) => unknown = (text) => text,
): TemplateResult {
  const line = ([first = "", ...cells]: string[], row: number): TemplateResult =>
    html`<tr>
      <th scope="row">${name(first, row)}</th>
      ${cells.map((cell) => html`<td>${cell}</td>`)}
    </tr>`;
  return html`<div class="sheet">
    <h4>${title}</h4>
    <div class="sheet-scroller" role="group" aria-label=${title} tabindex="0">
      <table>
        <thead>
          <tr>
            ${head.map((heading) => html`<th scope="col">${heading}</th>`)}
          </tr>
        </thead>
        <tbody>
          ${rows.map(line)}
        </tbody>
      </table>
    </div>
  </div>`;
}

/** Figures are drawn only in an open fold, where they have a width. */
export function fold(
  { title, note, sheets, drawings }: Part,
  simulated: boolean,
  isOpen = false,
): TemplateResult {
  const figure = (one: Drawing): TemplateResult =>
    html`<sg-figure
      class=${one.isSmall ? "small" : ""}
      .drawing=${one}
      .remark=${simulated ? "simulated samples" : ""}
    ></sg-figure>`;
  return html`<details class="fold" ?open=${isOpen}>
    <summary>${title}</summary>
    <div class="fold-body">
      ${note ? html`<p class="muted">${note}</p>` : nothing} ${sheets.map((one) => sheet(one))}
      ${drawings.length > 0 ? html`<div class="figures">${drawings.map(figure)}</div>` : nothing}
    </div>
  </details>`;
}

export function folds(sections: Section[], simulated: boolean, openFirst = false): unknown {
  return guard([sections], () =>
    sections.map((section, at) => fold(part(section), simulated, openFirst && at === 0)),
  );
}

export function failure(message: string): TemplateResult | typeof nothing {
  return message ? html`<p class="message error" role="alert">${message}</p>` : nothing;
}
