/** Which column feeds each input, and in which unit. */

import { html, nothing } from "lit";
import type { TemplateResult } from "lit";
import type {
  Feed,
  FeedDescription,
  MappingDescription,
  TableDescription,
} from "../../../build/full/core.js";
import type { Description } from "../../core/gauge.ts";
import { subscripts } from "../../element/format.ts";
import { select } from "./open/controls.ts";
import type { Choice } from "./open/controls.ts";
import type { TableFile } from "./open/table-file.ts";

export interface Columns {
  file: TableFile;
  table: TableDescription;
  model: Description;
  mapping: MappingDescription;
  /** `input` is an index into the model's inputs. */
  choose(input: number | "measured", feed: Feed): void;
}

const MAX_LISTED = 40;

export function columns(view: Columns): TemplateResult {
  const { table, model, mapping } = view;
  const cards = mapping.inputs.map((feed, at) => {
    const input = model.inputs[at];
    const label = model.oxides ? subscripts(input?.label ?? "") : (input?.label ?? "");
    const isMain =
      feed.column !== undefined || input?.role === "required" || (!input?.group && !model.oxides);
    return { isMain, card: card(view, at, label, feed) };
  });
  const further = cards.filter(({ isMain }) => !isMain);
  const unused = mapping.unused.slice(0, MAX_LISTED).map((at) => table.columns[at]?.title);
  const more = mapping.unused.length - unused.length;
  // A dozen oxides would push the results far down a phone's screen.
  const startsOpen = !model.oxides || mapping.problems.length > 0 || matchMedia("(min-width: 760px)").matches;
  const used = [...mapping.inputs, mapping.measured].flatMap(
    ({ column }) => table.columns[column ?? -1]?.name ?? [],
  );
  return html`<details class="columns" ?open=${startsOpen}>
      <summary>Columns used<span class="muted">${used.join(", ") || "none"}</span></summary>
      <div class="feeds">
        ${cards.filter(({ isMain }) => isMain).map(({ card }) => card)}
        ${card(view, "measured", "Measured result, to compare", mapping.measured)}
      </div>
      ${
        further.length > 0
          ? html`<details class="reading">
              <summary>More inputs</summary>
              <div class="feeds">${further.map(({ card }) => card)}</div>
            </details>`
          : nothing
      }
    </details>
    ${
      unused.length > 0
        ? html`<p class="muted unused">
            Not used, and kept in the export:
            ${unused.join(" · ")}${more > 0 ? ` and ${more.toString()} more` : ""}
          </p>`
        : nothing
    }
    ${mapping.notes.map((note) => html`<p class="message caution">${note}</p>`)}
    ${mapping.problems.map((problem) => html`<p class="message error" role="alert">${problem}</p>`)}`;
}

function card(
  view: Columns,
  input: number | "measured",
  label: string,
  feed: FeedDescription,
): TemplateResult {
  const { file, table } = view;
  const at = feed.column;
  const column = table.columns[at ?? -1];
  const choices = table.columns.map(({ position, title }, at): Choice => [
    at.toString(),
    `${position}: ${title}`,
  ]);
  const chooseColumn = (value: string): void =>
    view.choose(input, value ? { column: Number(value) } : "nothing");
  const units = feed.units.map((unit): Choice => [unit, unit]);
  return html`<div class="feed ${column ? "" : "unfed"}">
    <span class="feed-label">${label}</span>
    <div class="feed-choices">
      ${select(`Column for ${label}`, [["", "No column"], ...choices], at?.toString() ?? "", chooseColumn)}
      ${
        at !== undefined && units.length > 0
          ? select(`Unit of ${label}`, [["", "Auto"], ...units], file.unitOf(at), (unit) =>
              file.setUnit(at, unit),
            )
          : nothing
      }
    </div>
    ${column ? html`<small><span class="cells">${column.examples.join(" · ")}</span> ${feed.understood}</small>` : nothing}
  </div>`;
}
