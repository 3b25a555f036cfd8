/** Which column feeds each input of a calculator. */

import { html, nothing } from "lit";
import type { TemplateResult } from "lit";
import type { Feed, FeedDescription, MappingDescription } from "../../../build/full/core.js";
import type { Description } from "../../core/gauge.ts";
import { select } from "../batch/open/controls.ts";
import type { Choice } from "../batch/open/controls.ts";
import type { TableFile } from "../batch/open/table-file.ts";

export function columnChoices({ table }: TableFile, none: string): Choice[] {
  const columns = (table?.columns ?? []).map(({ title }, at): Choice => [at.toString(), title]);
  return [["", none], ...columns];
}

export function feed(
  file: TableFile,
  label: string,
  { column, units }: FeedDescription,
  choose: (feed: Feed) => void,
): TemplateResult {
  const unitChoices: Choice[] = [["", "Auto"], ...units.map((unit): Choice => [unit, unit])];
  return html`<div class="feed ${column === undefined ? "unfed" : ""}">
    <span class="feed-label">${label}</span>
    <div class="feed-choices">
      ${select(`Column for ${label}`, columnChoices(file, "No column"), column?.toString() ?? "", (value) => choose(value ? { column: Number(value) } : "nothing"))}
      ${column !== undefined && units.length > 0 ? select(`Unit of ${label}`, unitChoices, file.unitOf(column), (unit) => file.setUnit(column, unit)) : nothing}
    </div>
  </div>`;
}

/** Inputs that are only shown beside an answer are left out. */
export function feeds(
  file: TableFile,
  model: Description,
  mapping: MappingDescription,
  choose: (input: number, feed: Feed) => void,
): TemplateResult {
  const used = mapping.inputs.flatMap(({ column }) => file.table?.columns[column ?? -1]?.name ?? []);
  const cards = mapping.inputs.map((own, at) => {
    const input = model.inputs[at];
    const counts = input && (input.role !== "aside" || model.oxides || input.choices);
    return counts ? feed(file, input.label, own, (chosen) => choose(at, chosen)) : nothing;
  });
  return html`<details class="columns" ?open=${mapping.problems.length > 0}>
      <summary>
        ${model.oxides ? "Oxide columns" : "Input columns"}<span class="muted"
          >${used.join(", ") || "none"}</span
        >
      </summary>
      <div class="feeds">${cards}</div>
    </details>
    ${mapping.notes.map((note) => html`<p class="message caution">${note}</p>`)}`;
}
