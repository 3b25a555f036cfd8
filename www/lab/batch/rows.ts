/** The table of results. Only the rows in sight exist, so that any number of them scrolls smoothly. */

import { html, nothing } from "lit";
import type { PropertyValues, TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { styleMap } from "lit/directives/style-map.js";
import type { Headings, RowSummary } from "../../../build/full/core.js";
import { PageElement } from "../../page/page-view.ts";
import { capitalised, counted } from "./open/controls.ts";
import "./rows.css";

/** As in the style sheet. */
const ROW_HEIGHT = 36;
const IN_SIGHT = 12;
const SPARE = 8;

const FILTERS: Record<string, (row: RowSummary) => boolean> = {
  All: () => true,
  Answered: ({ range }) => range !== undefined,
  Caution: ({ range, warning }) => range !== undefined && warning !== "",
  Extrapolated: ({ extrapolated }) => extrapolated,
  Refused: ({ range }) => range === undefined,
  Clears: ({ verdict }) => verdict === "clears",
  Straddles: ({ verdict }) => verdict === "straddles",
  Misses: ({ verdict }) => verdict === "misses",
  Retest: ({ measured }) => measured?.outside === true,
};

interface Column {
  id: string;
  title: string;
  /** Rows with no key come last, whichever way the table is sorted. */
  key(row: RowSummary): number | string | undefined;
  cell(row: RowSummary): unknown;
}

const byName = new Intl.Collator(undefined, { numeric: true });

function status({ range, warning, extrapolated }: RowSummary): string {
  if (!range) return "refused";
  return extrapolated ? "extrapolated" : warning ? "caution" : "answered";
}

export class ResultRows extends PageElement {
  static override properties = {
    rows: { attribute: false },
    headings: { attribute: false },
    transposed: { type: Boolean },
    filter: { state: true },
    order: { state: true },
    first: { state: true },
  };

  declare rows: readonly RowSummary[];
  declare headings: Headings;
  declare transposed: boolean;
  declare private filter: string;
  declare private order: { id: string; sign: number };
  declare private first: number;

  #columns: Column[] = [];
  #counts: [name: string, count: number][] = [];
  #listed: RowSummary[] = [];

  constructor() {
    super();
    this.filter = "All";
    this.order = { id: "place", sign: 1 };
    this.first = 0;
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has("rows")) {
      this.#columns = this.#chooseColumns();
      const counts = Object.entries(FILTERS).map(([name, test]): [string, number] => [
        name,
        this.rows.filter(test).length,
      ]);
      this.#counts = counts.filter(([, count]) => count > 0);
      if (!this.#counts.some(([name]) => name === this.filter)) this.filter = "All";
    }
    if (["rows", "filter", "order"].some((name) => changed.has(name))) {
      this.#listed = this.#sorted(this.rows.filter(FILTERS[this.filter] ?? Boolean));
      this.first = 0;
      this.querySelector(".scroller")?.scrollTo({ top: 0 });
    }
  }

  #chooseColumns(): Column[] {
    const has = (key: "sample" | "measured" | "verdict" | "warning"): boolean =>
      this.rows.some((row) => row[key]);
    const open = (row: RowSummary, text: string): TemplateResult =>
      html`<button title=${text} aria-haspopup="dialog">${text || `(${row.position})`}</button>`;
    const named = has("sample");
    const estimate: Column = {
      id: "estimate",
      title: capitalised(this.headings.estimate),
      key: ({ range }) => range?.estimate,
      cell: (row) =>
        html`${row.range && row.warning ? html`<span class="brief state caution" aria-hidden="true">!</span>` : nothing}${row.range?.shown[0]}`,
    };
    const range: Column = {
      id: "range",
      title: capitalised(this.headings.range),
      key: ({ range }) => range?.low,
      cell: ({ range }) =>
        range
          ? `${range.shown[1]} to ${range.shown[2]}`
          : html`<span class="brief state refused" aria-hidden="true">refused</span>`,
    };
    const columns: (Column | false)[] = [
      {
        id: "place",
        title: this.transposed ? "Column" : "Row",
        key: ({ row }) => row,
        cell: (row) => (named ? row.position : open(row, row.position)),
      },
      named && {
        id: "sample",
        title: "Sample",
        key: ({ sample }) => sample || undefined,
        cell: (row) => open(row, row.sample),
      },
      ...(this.headings.rangeFirst ? [range, estimate] : [estimate, range]),
      has("measured") && {
        id: "measured",
        title: "Measured",
        key: ({ measured }) => measured?.value,
        cell: ({ measured }) =>
          measured?.outside ? html`<span class="flag">retest</span> ${measured.shown}` : measured?.shown,
      },
      has("verdict") && {
        id: "verdict",
        title: "Limit",
        key: ({ verdict }) => verdict && ["clears", "straddles", "misses"].indexOf(verdict),
        cell: ({ verdict }) => verdict,
      },
      {
        id: "status",
        title: "Status",
        key: (row) => ["refused", "extrapolated", "caution", "answered"].indexOf(status(row)),
        cell: (row) =>
          html`<span class="state ${status(row)}">${status(row)}</span>
            ${row.range?.evidence && html`<span class="grade ${row.range.evidence}">${row.range.evidence}</span>`}
            <span class="muted" title=${row.warning}>${row.warning}</span>`,
      },
    ];
    return columns.filter((column) => column !== false);
  }

  #sorted(rows: RowSummary[]): RowSummary[] {
    const column = this.#columns.find(({ id }) => id === this.order.id);
    const keyed = rows.map((row) => ({ row, key: column?.key(row) }));
    keyed.sort(({ key: a }, { key: b }) => {
      if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
      return this.order.sign * (typeof a === "string" ? byName.compare(a, String(b)) : a - Number(b));
    });
    return keyed.map(({ row }) => row);
  }

  protected override render(): TemplateResult {
    const start = Math.max(0, this.first - SPARE);
    const shown = this.#listed.slice(start, this.first + IN_SIGHT + SPARE);
    const gap = (rows: number): unknown =>
      rows > 0
        ? html`<tr
            aria-hidden="true"
            style=${styleMap({ height: `${(rows * ROW_HEIGHT).toString()}px` })}
          ></tr>`
        : nothing;
    const filter = ([name, count]: [string, number]): TemplateResult =>
      html`<button aria-pressed=${name === this.filter} @click=${() => (this.filter = name)}>
        ${name} <span class="count">${counted(count)}</span>
      </button>`;
    return html`<div class="actions filters" role="group" aria-label="Rows to show">
        ${this.#counts.map(filter)}
      </div>
      <div class="scroller" @scroll=${this.#scrolled}>
        <table
          class=${this.headings.rangeFirst ? "range-first" : ""}
          aria-label="Results"
          aria-rowcount=${this.#listed.length + 1}
        >
          <thead>
            <tr aria-rowindex="1">
              ${this.#columns.map((column) => this.#heading(column))}
            </tr>
          </thead>
          <tbody>
            ${gap(start)}${repeat(
              shown,
              ({ row }) => row,
              (row, at) => this.#row(row, start + at),
            )}${gap(this.#listed.length - start - shown.length)}
          </tbody>
        </table>
      </div>`;
  }

  #heading({ id, title }: Column): TemplateResult {
    const sign = this.order.id === id ? this.order.sign : 0;
    return html`<th
      scope="col"
      class="is-${id}"
      aria-sort=${sign === 0 ? nothing : sign > 0 ? "ascending" : "descending"}
    >
      <button @click=${() => (this.order = { id, sign: sign > 0 ? -1 : 1 })}>${title}</button>
    </th>`;
  }

  #row(row: RowSummary, index: number): TemplateResult {
    const choose = (): boolean => this.dispatchEvent(new CustomEvent("choose", { detail: row }));
    return html`<tr aria-rowindex=${index + 2} @click=${choose}>
      ${this.#columns.map((column) => html`<td class="is-${column.id}">${column.cell(row)}</td>`)}
    </tr>`;
  }

  readonly #scrolled = (event: Event): void => {
    this.first = Math.max(0, Math.floor((event.target as Element).scrollTop / ROW_HEIGHT));
  };
}

customElements.define("sg-result-rows", ResultRows);
