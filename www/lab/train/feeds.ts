/** Which column feeds each input of a calculator. */

import { html, nothing } from "lit";
import type { TemplateResult } from "lit";
import type { Feed, MappingDescription } from "../../../build/full/core.js";
import type { Description } from "../../core/gauge.ts";
import { feedCard } from "../batch/open/feed.ts";
import type { TableFile } from "../batch/open/table-file.ts";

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
    return counts ? feedCard(file, input.label, own, (chosen) => choose(at, chosen)) : nothing;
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
