/** A laboratory's own results in, a validated calculator out. */

import { html, nothing } from "lit";
import type { TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { Exhibit, Property, Proposal, Purpose } from "../../../build/full/core.js";
import { download } from "../../page/download.ts";
import { PageView } from "../../page/page-view.ts";
import type { Shelved } from "../../page/shelf.ts";
import { dropZone, fileHeading } from "../batch/open/panel.ts";
import { TableFile } from "../batch/open/table-file.ts";
import { once } from "../spawn.ts";
import "./calibrator.ts";
import { conclusion, failure, folds } from "./exhibit.ts";
import { Latest } from "./latest.ts";
import { ownModels } from "./own-models.ts";
import "./trainer.ts";
import { showCalculator } from "./use.ts";
import "./train.css";

const PROPERTIES: [Property, string][] = [
  ["bohme", "Abrasion"],
  ["psv", "Polishing"],
  ["soundness", "Soundness"],
];

const PURPOSES: [Purpose, string, string][] = [
  ["train", "Train a model", "From about 30 samples up, for any property"],
  ["calibrate", "Calibrate a calculator", "From 10 samples, for the three built in"],
];

/** Hands a dropped model file on, instead of reading it as a table. */
class ResultsFile extends TableFile {
  onModel: ((file: File) => void) | undefined;

  override open(file: File): void {
    if (/\.json$/i.test(file.name)) this.onModel?.(file);
    else super.open(file);
  }
}

export class TrainView extends PageView {
  readonly #proposal = new Latest<Proposal>(this);
  readonly #lesson = new Latest<Exhibit>(this);
  readonly #opening = new Latest<Shelved>(this);
  #purpose: Purpose | undefined;

  readonly #file = Object.assign(
    new ResultsFile(this, {
      changed: (opened, columnsKept) => {
        if (columnsKept) return;
        this.#purpose = undefined;
        this.#proposal.clear();
        if (opened) void this.#proposal.ask(opened.lab.tasks.train.propose());
      },
    }),
    { onModel: (file: File) => void this.#openModel(file) },
  );

  async #openModel(file: File): Promise<void> {
    const shelved = await this.#opening.ask(this.app.shelf.keepFile(file));
    if (shelved) showCalculator(this.app, shelved);
    else this.querySelector("#own-models")?.scrollIntoView();
  }

  protected override render(): TemplateResult {
    return html`${this.#file.source ? this.#work() : this.#invitation()}
    ${ownModels(this.app, (file) => void this.#openModel(file), this.#opening.failure)}`;
  }

  #invitation(): TemplateResult {
    const open = async (property: Property, purpose: Purpose): Promise<void> => {
      const text = await once(({ train }) => train.exampleTable(property, purpose));
      this.#file.openText(text, `simulated-${property}-to-${purpose}.csv`);
    };
    const examples = (purpose: Purpose, label: string): TemplateResult =>
      html`<div class="actions examples" role="group" aria-label=${label}>
        <span>${label}</span>
        ${PROPERTIES.map(([property, name]) => html`<button @click=${() => open(property, purpose)}>${name}</button>`)}
      </div>`;
    const lesson = this.#lesson.value;
    const teach = (): void => {
      if (!lesson && !this.#lesson.isPending) void this.#lesson.ask(once(({ train }) => train.leakLesson()));
    };
    return html`<section class="panel" aria-label="Open your results">
        ${dropZone(this.#file, "Drop your measured results here")}
        <p>
          One row for each sample, with its quick tests and the laboratory result. Ten samples can calibrate a
          built-in calculator, and more can train your own. You see how large the errors are, and leave with a
          calculator to mail or embed.
        </p>
      </section>
      <section class="panel" aria-labelledby="examples">
        <h2 id="examples">Try it on simulated samples</h2>
        ${examples("train", "Train on many quarries")} ${examples("calibrate", "Calibrate to one quarry")}
        <details class="fold" @toggle=${teach}>
          <summary>Lesson: how a score gets inflated</summary>
          <div class="fold-body lesson">
            ${failure(this.#lesson.failure)}
            ${
              lesson
                ? html`${conclusion(lesson)}
                    <div>${folds(lesson.sections, true, true)}</div>`
                : html`<p class="muted">Running the tests…</p>`
            }
          </div>
        </details>
      </section>`;
  }

  #work(): TemplateResult {
    const [file, proposal] = [this.#file, this.#proposal.value];
    const purpose = this.#purpose ?? (proposal?.shouldCalibrate ? "calibrate" : "train");
    const choose = (chosen: Purpose): void => {
      this.#purpose = chosen;
      this.requestUpdate();
    };
    const saveTable = (): void =>
      file.source && download(file.source.file.name, file.source.file, file.source.file.type);
    const simulated = html`<div class="message caution actions">
      <span>These samples are simulated. Any model made from them stays illustrative.</span>
      <button class="end" @click=${saveTable}>Save the table</button>
    </div>`;
    const purposes = html`<div class="purposes" role="group" aria-label="What to do">
      ${PURPOSES.map(([own, label, hint]) => html`<button aria-pressed=${own === purpose} @click=${() => choose(own)}>${label}<small>${hint}</small></button>`)}
    </div>`;
    // The trainer is only hidden, so that a look at calibration does not cost a training.
    const flow = html`<sg-trainer
        ?hidden=${purpose !== "train"}
        .app=${this.app}
        .file=${file}
        .opened=${file.opened}
        .proposal=${proposal}
      ></sg-trainer>
      ${purpose === "calibrate" ? html`<sg-calibrator .app=${this.app} .file=${file} .opened=${file.opened} .proposal=${proposal}></sg-calibrator>` : nothing}`;
    return html`<section class="panel" aria-label="The file">
        ${fileHeading(file)} ${failure(this.#proposal.failure)} ${proposal?.simulated ? simulated : nothing}
        ${proposal && purposes}
      </section>
      ${proposal && keyed(proposal, flow)}`;
  }
}
