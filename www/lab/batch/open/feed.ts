/** The choice of one input's column and unit. */

import { html, nothing } from "lit";
import type { TemplateResult } from "lit";
import type { Feed, FeedDescription } from "../../../../build/full/core.js";
import { select } from "./controls.ts";
import type { Choice } from "./controls.ts";
import type { TableFile } from "./table-file.ts";
import "./feed.css";

/** For an input that may have one value for all rows instead. */
export interface OneValue {
  /** What it starts as. */
  first: string;
  /** The field that holds it, while it is chosen. */
  field: TemplateResult | undefined;
}

const NO_COLUMN: Choice = ["", "No column"];
const ONE_VALUE: Choice = ["value", "One value"];

/** Cards go in an element of the class `feeds`. */
export function feedCard(
  file: TableFile,
  label: string,
  feed: FeedDescription,
  choose: (feed: Feed) => void,
  oneValue?: OneValue,
): TemplateResult {
  const [columns, field] = [file.table?.columns ?? [], oneValue?.field];
  const at = field ? undefined : feed.column;
  const column = columns[at ?? -1];
  const choices = [
    NO_COLUMN,
    ...(oneValue ? [ONE_VALUE] : []),
    ...columns.map(({ position, title }, at): Choice => [at.toString(), `${position}: ${title}`]),
  ];
  const chosen = field ? ONE_VALUE[0] : (at?.toString() ?? "");
  const chooseColumn = (value: string): void => {
    if (oneValue && value === ONE_VALUE[0]) choose({ value: oneValue.first });
    else choose(value ? { column: Number(value) } : "nothing");
  };
  const units: Choice[] = [["", "Auto"], ...feed.units.map((unit): Choice => [unit, unit])];
  const unit =
    at !== undefined && units.length > 1
      ? select(`Unit of ${label}`, units, file.unitOf(at), (unit) => file.setUnit(at, unit))
      : nothing;
  return html`<div class="feed ${chosen ? "" : "unfed"} ${field ? "fixed" : ""}">
    <span>${label}</span>
    <div class="feed-choices">
      ${select(`Column for ${label}`, choices, chosen, chooseColumn)} ${field ?? unit}
    </div>
    ${column ? html`<small><span class="cells">${column.examples.join(" · ")}</span> ${feed.understood}</small>` : nothing}
  </div>`;
}
