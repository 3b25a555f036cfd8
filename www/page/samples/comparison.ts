/** Samples of one model side by side: their ranges on one scale, then a table. */

import { html, nothing } from "lit";
import type { TemplateResult } from "lit";
import type { Answer, Description, Input } from "../../core/gauge.ts";
import { withUnit } from "../../element/format.ts";
import { grade, rangeChart } from "../../element/result.ts";
import { entered, inputsUsed, labelOf, readAs } from "./entered.ts";
import type { Sample } from "./sample.ts";

export interface Answered {
  sample: Sample;
  answer: Answer;
}

export function comparison(description: Description, columns: Answered[]): TemplateResult {
  const marks = columns
    .flatMap(({ answer }) => [answer.low, answer.high, answer.limit?.value])
    .filter((mark) => mark !== undefined);
  const chart = ({ sample, answer }: Answered): unknown =>
    answer.shown
      ? html`<div><span>${sample.name}</span>${rangeChart({ description, answer }, marks)}</div>`
      : nothing;
  const row = (label: string, cell: (column: Answered) => unknown): TemplateResult =>
    html`<tr>
      <th scope="row">${label}</th>
      ${columns.map((column) => html`<td>${cell(column) || "–"}</td>`)}
    </tr>`;
  const inputRow = (input: Input): TemplateResult =>
    row(
      withUnit(labelOf(description, input), input.unit),
      (column) => readAs(column.answer, input)?.toString() ?? entered(description, column, input),
    );
  const warnings = ({ answer }: Answered): string =>
    answer.notes
      .filter(({ severity }) => severity !== "info")
      .map(({ message }) => message)
      .join(" ");
  const limit = ({ answer: { limit } }: Answered): unknown =>
    limit && html`${limit.value}<small>${limit.verdict && `range ${limit.verdict} it`}</small>`;
  return html`<div class="comparison">
    <h3>Side by side</h3>
    <div class="ranges">${columns.map(chart)}</div>
    <div class="columns" role="region" aria-label="${description.title}, side by side" tabindex="0">
      <table>
        <thead>
          <tr>
            <td></td>
            ${columns.map(({ sample }) => html`<th scope="col">${sample.name}</th>`)}
          </tr>
        </thead>
        <tbody>
          ${row(withUnit("Result", description.target.unit), ({ answer: { shown } }) =>
            shown ? html`<b>${shown.headline}</b><small>${shown.detail}</small>` : "No answer",
          )}
          ${row("Evidence", ({ answer }) => grade(answer.evidence))}
          ${columns.some(limit) ? row("Limit", limit) : nothing}
          ${inputsUsed(
            description,
            columns.map(({ sample }) => sample),
          ).map(inputRow)}
          ${columns.some(warnings) ? row("Cautions", (column) => warnings(column) && html`<small>${warnings(column)}</small>`) : nothing}
        </tbody>
      </table>
    </div>
  </div>`;
}
