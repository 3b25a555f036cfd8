/** Where each input comes from: a column and its unit, or one value for all rows. */

import { html, nothing } from "lit";
import type { TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type {
  Feed,
  FeedDescription,
  MappingDescription,
  Overrides,
  TableDescription,
} from "../../../build/full/core.js";
import type { Description, Input } from "../../core/gauge.ts";
import { subscripts } from "../../element/format.ts";
import { select } from "./open/controls.ts";
import type { Choice } from "./open/controls.ts";
import { feedCard } from "./open/feed.ts";
import type { TableFile } from "./open/table-file.ts";

export interface Columns {
  file: TableFile;
  table: TableDescription;
  model: Description;
  mapping: MappingDescription;
  overrides: Overrides;
  /** `input` is an index into the model's inputs. */
  choose(input: number | "measured", feed: Feed): void;
}

const MAX_LISTED = 40;

export function columns(view: Columns): TemplateResult {
  const { table, model, mapping } = view;
  const cards = model.inputs.flatMap((input, at) => {
    const feed = mapping.inputs[at];
    const isMain = feed?.column !== undefined || input.role === "required" || (!input.group && !model.oxides);
    return feed ? [{ isMain, card: inputCard(view, input, at, feed) }] : [];
  });
  const further = cards.filter(({ isMain }) => !isMain).map(({ card }) => card);
  const unused = mapping.unused.slice(0, MAX_LISTED).map((at) => table.columns[at]?.title);
  const more = mapping.unused.length - unused.length;
  const measured = feedCard(view.file, "Measured result, to compare", mapping.measured, (feed) =>
    view.choose("measured", feed),
  );
  return html`<div class="columns">
      <h3>${model.title}: where each input comes from</h3>
      <div class="feeds">${cards.filter(({ isMain }) => isMain).map(({ card }) => card)} ${measured}</div>
      ${
        further.length > 0
          ? html`<details class="reading">
              <summary>More inputs</summary>
              <div class="feeds">${further}</div>
            </details>`
          : nothing
      }
    </div>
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

function inputCard(view: Columns, input: Input, at: number, feed: FeedDescription): TemplateResult {
  const label = view.model.oxides ? subscripts(input.label) : input.label;
  const give = (value: string): void => view.choose(at, { value });
  const own = view.overrides.inputs.find(([index]) => index === at)?.[1];
  const field =
    typeof own === "object" && "value" in own ? valueField(input, label, own.value, give) : undefined;
  const first = input.choices?.[0]?.name ?? "";
  return feedCard(view.file, label, feed, (chosen) => view.choose(at, chosen), { first, field });
}

function valueField(
  input: Input,
  label: string,
  value: string,
  give: (value: string) => void,
): TemplateResult {
  const name = `${label} of every sample`;
  if (input.choices?.length) {
    return select(
      name,
      input.choices.map(({ name }): Choice => [name, name]),
      value,
      give,
    );
  }
  return html`<input
      aria-label=${name}
      inputmode="decimal"
      autocomplete="off"
      .value=${live(value)}
      @input=${(event: Event) => give((event.target as HTMLInputElement).value)}
    />${input.unit ? html`<span class="muted">${input.unit}</span>` : nothing}`;
}
