/** A laboratory's file in, a result for every row out. */

import { html, nothing } from "lit";
import type { TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { ref } from "lit/directives/ref.js";
import type { Feed, MappingDescription, Overrides, RowSummary } from "../../../build/full/core.js";
import type { Description } from "../../core/gauge.ts";
import { modelTabs, unknownModel } from "../../page/model-tabs.ts";
import { PageView } from "../../page/page-view.ts";
import type { Shelved } from "../../page/shelf.ts";
import { spawn } from "../spawn.ts";
import { columns } from "./columns.ts";
import { Job, save } from "./job.ts";
import type { Extension, Results } from "./job.ts";
import { progress } from "./open/controls.ts";
import { dropZone, fileHeading } from "./open/panel.ts";
import { TableFile } from "./open/table-file.ts";
import "./plots.ts";
import "./rows.ts";
import "./batch.css";

/** Past this many rows, the contributions make an export slow enough to offer a choice. */
const MANY_ROWS = 2000;

/** A model's examples as the cells that a spreadsheet would paste. */
function exampleCells({ inputs, examples }: Description): string {
  const given = inputs.filter(({ name }) => examples.some(({ values }) => new Map(values).has(name)));
  const header = ["Sample", ...given.map(({ label, unit }) => (unit ? `${label} (${unit})` : label))];
  const rows = examples.map(({ name, values }) => [
    name,
    ...given.map((input) => new Map(values).get(input.name) ?? ""),
  ]);
  return [header, ...rows].map((cells) => cells.join("\t")).join("\n");
}

export class FilesView extends PageView {
  readonly #file = new TableFile(this, {
    expected: () => {
      const own = this.app.shelf.list().filter(({ file }) => file !== undefined);
      return own.flatMap(({ model }) => model.description.inputs.map(({ name }) => name));
    },
    changed: (_, columnsKept) => {
      if (!columnsKept) {
        this.#overrides.clear();
        this.#mapped = undefined;
        this.#isUntouched = true;
      }
      this.#asked = "";
    },
  });

  /** By model. */
  readonly #overrides = new Map<string, Overrides>();
  /** What the job was asked. */
  #asked = "";
  #job: Job | undefined;
  /** Stays on show while the next is worked out, so that the control in use keeps the focus. */
  #mapped: { key: string; mapping: MappingDescription } | undefined;
  /** Until the file has met a calculator, one that cannot use it makes way for one that can. */
  #isUntouched = true;
  #withContributions = true;
  #chosen: { row: RowSummary; values: Record<string, string> } | undefined;

  protected override willUpdate(): void {
    const { model: key, limit } = this.app.route;
    const [shelved, { opened }] = [this.app.shelf.find(key), this.#file];
    const overrides = this.#overrides.get(key) ?? { inputs: [] };
    const asked = JSON.stringify([key, overrides, limit]);
    if (asked !== this.#asked) {
      this.#asked = asked;
      this.#job?.stop();
      this.#chosen = undefined;
      this.#job = opened && shelved && new Job(opened, () => this.requestUpdate());
      void this.#job?.start({ key, file: shelved?.file }, overrides, limit);
    }
    const mapping = this.#job?.mapping;
    if (!mapping) return;
    this.#mapped = { key, mapping };
    if (this.#isUntouched && !this.hidden && mapping.suggestion && mapping.problems.length > 0) {
      this.app.keep({ model: mapping.suggestion });
    }
    this.#isUntouched = false;
  }

  protected override render(): TemplateResult {
    const shelved = this.app.shelf.find(this.app.route.model);
    if (!shelved) return html`${modelTabs(this.app)}${unknownModel}`;
    if (!this.#file.source) return html`${modelTabs(this.app)}${this.#invitation(shelved)}`;
    const mapping = this.#mapped?.key === shelved.key ? this.#mapped.mapping : undefined;
    return html`${modelTabs(this.app)}
      <section class="panel" aria-label="The file">
        ${fileHeading(this.#file)}${mapping && this.#columns(shelved, mapping)}
      </section>
      ${mapping?.problems.length === 0 && !this.#file.failure ? this.#results(shelved, mapping) : nothing}
      ${this.#job?.failure ? html`<p class="message error" role="alert">${this.#job.failure}</p>` : nothing}
      ${this.#dialog(shelved)}`;
  }

  #invitation({ key, file, model: { description } }: Shelved): TemplateResult {
    const tryExamples = (): void => this.#file.openText(exampleCells(description), "Examples");
    const saveTemplate = async (extension: Extension): Promise<void> => {
      const lab = await spawn();
      save(
        `${description.id}-template`,
        extension,
        await lab.tasks.batch.template({ key, file }, extension === "xlsx"),
      );
      lab.stop();
    };
    const examples =
      description.examples.length > 1
        ? html`<button @click=${tryExamples}>Try the examples</button>`
        : nothing;
    return html`<section class="panel" aria-label="Open a file">
      ${dropZone(this.#file, "Drop a table of samples here", examples)}
      <div class="actions">
        <span class="muted">No table yet? Fill in the template for ${description.title}:</span>
        <button @click=${() => saveTemplate("xlsx")}>Excel template</button>
        <button @click=${() => saveTemplate("csv")}>CSV template</button>
      </div>
    </section>`;
  }

  #columns({ key, model }: Shelved, mapping: MappingDescription): unknown {
    const [file, { table }] = [this.#file, this.#file];
    const choose = (input: number | "measured", feed: Feed): void => {
      const earlier = this.#overrides.get(key) ?? { inputs: [] };
      const others = earlier.inputs.filter(([own]) => own !== input);
      this.#overrides.set(
        key,
        input === "measured"
          ? { ...earlier, measured: feed }
          : { ...earlier, inputs: [...others, [input, feed]] },
      );
      this.requestUpdate();
    };
    const better = this.app.shelf.find(mapping.suggestion ?? "");
    return html`${
      better
        ? html`<p class="message">
            These columns fit another calculator better:
            <a href=${this.app.href({ model: better.key })}>${better.model.description.title}</a>.
          </p>`
        : nothing
    }
    ${table && columns({ file, table, model: model.description, mapping, choose })}`;
  }

  #results({ model: { description } }: Shelved, mapping: MappingDescription): TemplateResult {
    const [job, { target, evidence }] = [this.#job, description];
    const setLimit = (event: Event): void =>
      this.app.keep({ limit: (event.target as HTMLInputElement).value });
    const restart = (): void => {
      this.#asked = "";
      this.requestUpdate();
    };
    const waiting =
      job?.mapping && job.wasCancelled
        ? html`<div class="actions">
            <span role="status">Cancelled.</span><button @click=${restart}>Answer again</button>
          </div>`
        : nothing;
    return html`<section class="panel results" aria-label="Results">
        <div class="results-heading">
          <div>
            <h2>
              ${target.label} <span class="muted">${target.unit}</span>
              <span class="grade ${evidence}"><span class="unseen">Evidence grade: </span>${evidence}</span>
            </h2>
            <p class="muted">
              ${description.evidenceMeaning}
              <span class="version">Model version ${description.version}.</span>
            </p>
          </div>
          <label class="limit">
            Limit${target.better ? (target.better === "lower" ? ", at most" : ", at least") : ""}
            <input
              inputmode="decimal"
              autocomplete="off"
              .value=${this.app.route.limit}
              aria-invalid=${mapping.limitFault !== undefined}
              @change=${setLimit}
            />
          </label>
        </div>
        ${mapping.limitFault ? html`<p class="message error" role="alert">${mapping.limitFault}</p>` : nothing}
        ${job?.results ? this.#rows(description, job.results) : waiting}
        ${job?.working ? progress(job.working.label, () => job.cancel(), job.working.done) : job?.results && this.#exports(job, job.results)}
      </section>
      ${
        job?.results?.rows.some(({ range }) => range)
          ? html`<section class="panel" aria-label="Charts">
              <sg-batch-plots
                .rows=${job.results.rows}
                .model=${description}
                .limit=${mapping.limit}
                .contributions=${job.contributions}
              ></sg-batch-plots>
            </section>`
          : nothing
      }`;
  }

  #rows({ evidence }: Description, { rows, remarks }: Results): TemplateResult {
    const choose = async ({ detail: row }: CustomEvent<RowSummary>): Promise<void> => {
      const job = this.#job;
      const values = await job?.values(row.row);
      if (values && job === this.#job) this.#chosen = { row, values };
      this.requestUpdate();
    };
    return html`<sg-result-rows
        .rows=${rows}
        .illustrative=${evidence === "illustrative"}
        .transposed=${this.#file.table?.transposed}
        @choose=${choose}
      ></sg-result-rows>
      ${
        remarks.length > 0
          ? html`<ul class="remarks muted">
              ${remarks.map((remark) => html`<li>${remark}</li>`)}
            </ul>`
          : nothing
      }`;
  }

  #exports(job: Job, { rows }: Results): TemplateResult {
    const name = `${this.#file.source?.file.name.replace(/\.\w+$/, "") ?? ""}-results`;
    const isLong = rows.length > MANY_ROWS;
    const start = (extension: Extension): Promise<void> =>
      job.export(name, extension, !isLong || this.#withContributions);
    const toggle = (): boolean => (this.#withContributions = !this.#withContributions);
    return html`<div class="actions">
      <button class="primary" @click=${() => start("xlsx")}>Export to Excel</button>
      <button @click=${() => start("csv")}>Export to CSV</button>
      ${isLong ? html`<label class="option"><input type="checkbox" .checked=${live(this.#withContributions)} @change=${toggle} /> with contributions, which take longer</label>` : nothing}
      <span class="muted end">Choose a row to open its calculator.</span>
    </div>`;
  }

  #dialog({ model }: Shelved): TemplateResult | typeof nothing {
    if (!this.#chosen) return nothing;
    const { row, values } = this.#chosen;
    const place = `${this.#file.table?.transposed ? "Column" : "Row"} ${row.position}`;
    const closed = (): void => {
      this.#chosen = undefined;
      this.requestUpdate();
    };
    return html`<dialog
      class="sample"
      aria-labelledby="sample-name"
      closedby="any"
      ${ref(showWhenAttached)}
      @close=${closed}
    >
      <form method="dialog" class="file-heading">
        <h2 id="sample-name">${row.sample || place} <span class="muted">${row.sample && place}</span></h2>
        <button>Close</button>
      </form>
      ${row.range ? nothing : html`<p class="message error">${row.warning}</p>`}
      ${row.measured ? html`<p class="message ${row.measured.outside ? "caution" : ""}">Measured: ${row.measured.shown} ${model.description.target.unit}${row.measured.outside ? ", outside the range." : "."}</p>` : nothing}
      <stone-gauge .model=${model} .values=${values} .limit=${this.app.route.limit}></stone-gauge>
      <p class="muted">Changes here do not alter the file or its results.</p>
    </dialog>`;
  }
}

function showWhenAttached(dialog: Element | undefined): void {
  queueMicrotask(() => (dialog as HTMLDialogElement | undefined)?.showModal());
}
