/** A laboratory's file in, a result for every row out. Nothing is answered until the reading has been shown. */

import { html, nothing } from "lit";
import type { TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Feed, MappingDescription, Overrides, RowSummary } from "../../../build/full/core.js";
import { modelTabs, unknownModel } from "../../page/model-tabs.ts";
import { PageView } from "../../page/page-view.ts";
import type { Shelved } from "../../page/shelf.ts";
import { columns } from "./columns.ts";
import { invitation } from "./invitation.ts";
import { Job } from "./job.ts";
import { counted } from "./open/controls.ts";
import { fileHeading } from "./open/panel.ts";
import { TableFile } from "./open/table-file.ts";
import { results } from "./results.ts";
import { extrapolating, sampleDialog } from "./sample.ts";
import type { Sample } from "./sample.ts";
import type { Extension } from "./save.ts";
import "./batch.css";

export class FilesView extends PageView {
  readonly #file = new TableFile(this, {
    expected: () => {
      const model = this.app.shelf.find(this.app.route.model)?.model.description;
      return model ? [...model.inputs.map(({ name }) => name), model.target.label] : [];
    },
    changed: (_, columnsKept) => {
      if (!columnsKept) {
        this.#overrides.clear();
        this.#mapped = this.#replaced = undefined;
        this.#extrapolate = false;
        this.#isUntouched = true;
      }
      this.#asked = undefined;
    },
  });

  /** By model. */
  readonly #overrides = new Map<string, Overrides>();
  #extrapolate = false;
  /** What the job was asked. */
  #asked: { reading: string; limit: string } | undefined;
  #job: Job | undefined;
  /** Whether the user has asked for the answers to this very reading. */
  #isAccepted = false;
  /** Whether those answers have yet to be brought into sight. */
  #isAwaited = false;
  /** Stays on show while the next is worked out, so that the control in use keeps the focus. */
  #mapped: { key: string; mapping: MappingDescription } | undefined;
  /** Until the file has met a calculator, one that can use none of it makes way for one that can. */
  #isUntouched = true;
  #replaced: { title: string; by: string } | undefined;
  readonly #exporting = { contributions: true };
  /** An export that waits for the answers under the limit just typed. */
  #order: { limit: string; extension: Extension; contributions: boolean } | undefined;
  #sample: Sample | undefined;

  protected override willUpdate(): void {
    const { model: key, limit } = this.app.route;
    const [shelved, { opened }] = [this.app.shelf.find(key), this.#file];
    const choices = { overrides: this.#overridesOf(key), extrapolate: this.#extrapolate };
    const reading = JSON.stringify([key, shelved?.model.description.version, choices]);
    if (reading !== this.#asked?.reading) {
      this.#isAccepted = false;
      this.#order = undefined;
    }
    if (reading !== this.#asked?.reading || limit !== this.#asked.limit) {
      this.#asked = { reading, limit };
      this.#sample = undefined;
      this.#job?.stop();
      this.#job =
        opened &&
        shelved &&
        new Job(opened, { key, file: shelved.file }, { ...choices, limit }, () => this.requestUpdate());
      if (this.#isAccepted) void this.#job?.answer();
    }
    const mapping = this.#job?.mapping;
    if (!mapping || !shelved) return;
    this.#mapped = { key, mapping };
    const fitsNothing = mapping.inputs.every(({ column }) => column === undefined);
    if (this.#isUntouched && !this.hidden && mapping.suggestion && fitsNothing) {
      this.#replaced = { title: shelved.model.description.title, by: mapping.suggestion };
      this.app.keep({ model: mapping.suggestion });
    }
    this.#isUntouched = false;
  }

  protected override updated(): void {
    this.#exportIfReady();
    const panel = this.querySelector<HTMLElement>(".results");
    if (!this.#isAwaited || !panel || !this.#job?.results) return;
    this.#isAwaited = false;
    requestAnimationFrame(() => panel.scrollIntoView({ block: "nearest" }));
  }

  protected override render(): TemplateResult {
    const shelved = this.app.shelf.find(this.app.route.model);
    if (!shelved) return html`${modelTabs(this.app)}${unknownModel}`;
    if (!this.#file.source) return html`${modelTabs(this.app)}${invitation(this.#file, shelved)}`;
    const mapping = this.#mapped?.key === shelved.key ? this.#mapped.mapping : undefined;
    const closed = (): void => {
      this.#sample = undefined;
      this.requestUpdate();
    };
    return html`${modelTabs(this.app)}
      <section class="panel" aria-label="The file">
        ${fileHeading(this.#file)}
        ${mapping && [this.#advice(shelved, mapping), this.#columns(shelved, mapping), this.#start(mapping)]}
      </section>
      ${mapping?.problems.length === 0 && this.#isAccepted ? this.#results(shelved, mapping) : nothing}
      ${this.#job?.failure ? html`<p class="message error" role="alert">${this.#job.failure}</p>` : nothing}
      ${this.#sample && sampleDialog(this.#sample, this.app.route.limit, closed)}`;
  }

  #exportIfReady(): void {
    const [order, job] = [this.#order, this.#job];
    if (!order || order.limit !== this.#asked?.limit || !job?.results) return;
    this.#order = undefined;
    const name = `${this.#file.source?.file.name.replace(/\.\w+$/, "") ?? ""}-results`;
    void job.export(name, order.extension, order.contributions);
  }

  #overridesOf(key: string): Overrides {
    return this.#overrides.get(key) ?? { inputs: [] };
  }

  #advice({ key, model }: Shelved, mapping: MappingDescription): unknown {
    const better = this.app.shelf.find(mapping.suggestion ?? "");
    if (better) {
      return html`<p class="message">
        These columns fit another calculator better:
        <a href=${this.app.href({ model: better.key })}>${better.model.description.title}</a>.
      </p>`;
    }
    if (this.#replaced?.by !== key) return nothing;
    return html`<p class="message" role="status">
      These columns do not fit ${this.#replaced.title}, so the calculator is now ${model.description.title}.
    </p>`;
  }

  #columns({ key, model }: Shelved, mapping: MappingDescription): unknown {
    const [file, { table }, overrides] = [this.#file, this.#file, this.#overridesOf(key)];
    const choose = (input: number | "measured", feed: Feed): void => {
      const others = overrides.inputs.filter(([own]) => own !== input);
      this.#overrides.set(
        key,
        input === "measured"
          ? { ...overrides, measured: feed }
          : { ...overrides, inputs: [...others, [input, feed]] },
      );
      this.requestUpdate();
    };
    return table && columns({ file, table, model: model.description, mapping, overrides, choose });
  }

  #start(mapping: MappingDescription): TemplateResult {
    const count = this.#file.table?.rows ?? 0;
    const accept = async (): Promise<void> => {
      this.#isAccepted = this.#isAwaited = true;
      void this.#job?.answer();
      this.requestUpdate();
      await this.updateComplete;
      this.querySelector<HTMLElement>(".results")?.focus();
    };
    const toggle = (): void => {
      this.#extrapolate = !this.#extrapolate;
      this.requestUpdate();
    };
    // The button keeps its place, or a double click would tick the box that took it.
    const isDisabled = mapping.problems.length > 0 || !this.#job || this.#isAccepted;
    return html`<div class="actions start">
      <button class="primary" ?disabled=${isDisabled} @click=${accept}>
        Answer ${counted(count)} ${count === 1 ? "sample" : "samples"}
      </button>
      <label class="option">
        <input type="checkbox" .checked=${live(this.#extrapolate)} @change=${toggle} />
        <span>Answer outside the model's data too <small>No data stand behind those answers.</small></span>
      </label>
    </div>`;
  }

  #results({ model }: Shelved, mapping: MappingDescription): unknown {
    const job = this.#job;
    if (!job) return nothing;
    const choose = async (row: RowSummary): Promise<void> => {
      const values = await job.values(row.row);
      if (job !== this.#job || this.hidden) return;
      const place = `${job.table.transposed ? "Column" : "Row"} ${row.position}`;
      this.#sample = { row, place, values, model: row.extrapolated ? extrapolating(model) : model };
      this.requestUpdate();
    };
    const cancel = async (): Promise<void> => {
      job.cancel();
      // With no answers to show, the reading is on offer again.
      if (!job.results) this.#asked = undefined;
      await this.updateComplete;
      this.querySelector<HTMLElement>("button.primary:enabled")?.focus();
    };
    const order = (extension: Extension, contributions: boolean): void => {
      const limit = this.querySelector<HTMLInputElement>(".limit input")?.value ?? "";
      this.#order = { limit, extension, contributions };
      this.app.keep({ limit });
      this.requestUpdate();
    };
    return results({
      job,
      mapping,
      model: model.description,
      limit: this.app.route.limit,
      exporting: this.#exporting,
      setLimit: (limit) => this.app.keep({ limit }),
      export: order,
      choose: (row) => void choose(row),
      cancel: () => void cancel(),
    });
  }
}
