/** A job's results: their table, their exports and their charts. */

import { html, nothing } from "lit";
import type { TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { MappingDescription, RowSummary } from "../../../build/full/core.js";
import type { Description } from "../../core/gauge.ts";
import type { Job, Results } from "./job.ts";
import { progress } from "./open/controls.ts";
import type { Extension } from "./save.ts";
import "./plots.ts";
import "./rows.ts";

export interface ResultsView {
  job: Job;
  model: Description;
  mapping: MappingDescription;
  /** As typed. */
  limit: string;
  /** What the user asks of a long export. */
  exporting: { contributions: boolean };
  setLimit(limit: string): void;
  export(extension: Extension, contributions: boolean): void;
  choose(row: RowSummary): void;
  cancel(): void;
}

/** Past this many rows, the contributions make an export slow enough to offer a choice. */
const MANY_ROWS = 2000;

export function results(view: ResultsView): TemplateResult {
  const { job, model, mapping } = view;
  const charts =
    job.results?.rows.some(({ range }) => range) &&
    html`<section class="panel" aria-label="Charts">
      <sg-batch-plots
        .rows=${job.results.rows}
        .model=${model}
        .headings=${mapping.headings}
        .limit=${mapping.limit}
        .contributions=${job.contributions}
      ></sg-batch-plots>
    </section>`;
  const working = job.working && progress(job.working.label, () => view.cancel(), job.working.done);
  return html`<section class="panel results" aria-label="Results" tabindex="-1">
      ${heading(view)}
      ${mapping.limitFault ? html`<p class="message error" role="alert">${mapping.limitFault}</p>` : nothing}
      ${job.results && table(view, job.results)} ${working ?? (job.results && exports(view, job.results))}
    </section>
    ${charts || nothing}`;
}

function heading(view: ResultsView): TemplateResult {
  const { target, evidence, evidenceMeaning, version } = view.model;
  return html`<div class="results-heading">
    <div>
      <h2>
        ${target.label} <span class="muted">${target.unit}</span>
        <span class="grade ${evidence}"><span class="unseen">Evidence grade: </span>${evidence}</span>
      </h2>
      <p class="muted">${evidenceMeaning} <span class="version">Model version ${version}.</span></p>
    </div>
    <label class="option limit">
      Limit${target.better ? (target.better === "lower" ? ", at most" : ", at least") : ""}
      <input
        inputmode="decimal"
        autocomplete="off"
        .value=${view.limit}
        aria-invalid=${view.mapping.limitFault !== undefined}
        @change=${(event: Event) => view.setLimit((event.target as HTMLInputElement).value)}
      />
    </label>
  </div>`;
}

function table(view: ResultsView, { rows, remarks }: Results): TemplateResult {
  return html`<sg-result-rows
      .rows=${rows}
      .headings=${view.mapping.headings}
      .transposed=${view.job.table.transposed}
      @choose=${({ detail }: CustomEvent<RowSummary>) => view.choose(detail)}
    ></sg-result-rows>
    ${
      remarks.length > 0
        ? html`<ul class="remarks muted">
            ${remarks.map((remark) => html`<li>${remark}</li>`)}
          </ul>`
        : nothing
    }`;
}

function exports(view: ResultsView, { rows }: Results): TemplateResult {
  const { job, exporting } = view;
  const isLong = rows.length > MANY_ROWS;
  // A spreadsheet would open tabs under the name .csv as one column.
  const text = job.table.hasTabs ? "tsv" : "csv";
  const start = (extension: Extension): void => view.export(extension, !isLong || exporting.contributions);
  // Leaving the limit's field starts the answers anew, which would take these buttons away in mid-click.
  const holdFocus = (event: Event): void => event.preventDefault();
  const choice = html`<label class="option">
    <input
      type="checkbox"
      .checked=${live(exporting.contributions)}
      @change=${() => (exporting.contributions = !exporting.contributions)}
    />
    with contributions, which take longer
  </label>`;
  return html`<div class="actions" @mousedown=${holdFocus}>
    <button class="primary" @click=${() => start("xlsx")}>Export to Excel</button>
    <button @click=${() => start(text)}>Export to ${text.toUpperCase()}</button>
    ${isLong ? choice : nothing}
    <span class="muted end">Choose a row to open its calculator.</span>
  </div>`;
}
