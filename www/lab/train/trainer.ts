/** From a table's columns to a validated model: data, method, result. */

import { html, nothing } from "lit";
import type { PropertyValues, TemplateResult } from "lit";
import type {
  Choices,
  Exhibit,
  MappingDescription,
  Method,
  Preset,
  Proposal,
} from "../../../build/full/core.js";
import { progress } from "../batch/open/controls.ts";
import { choicesForm } from "./choices.ts";
import type { Labels } from "./choices.ts";
import { failure, folds, notes } from "./exhibit.ts";
import { Flow } from "./flow.ts";
import { Latest } from "./latest.ts";
import { results } from "./results.ts";
import { Run } from "./run.ts";

/** The built-in calculator whose chemistry reads every oxide analysis. */
const READER = "psv";

export class Trainer extends Flow {
  #choices: Choices | undefined;
  #methods: Method[] = [];
  #run: Run | undefined;
  /** The run whose result has been brought into view. */
  #revealed: Run | undefined;
  readonly #proposed = new Latest<Proposal>(this);
  readonly #analysis = new Latest<MappingDescription>(this);
  readonly #preview = new Latest<Exhibit>(this);

  override connectedCallback(): void {
    super.connectedCallback();
    addEventListener("beforeunload", this.#askBeforeLeaving);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    removeEventListener("beforeunload", this.#askBeforeLeaving);
    this.#run?.stop();
  }

  /** The table is never stored, so a training that is under way, or a model not yet taken, would be lost. */
  readonly #askBeforeLeaving = (event: Event): void => {
    const file = this.#run?.exhibit?.file;
    const isUntaken = file !== undefined && !this.app.shelf.list().some((own) => own.file === file);
    if (this.#run?.work || isUntaken) event.preventDefault();
  };

  get #isSimulated(): boolean {
    return (this.#proposed.value ?? this.proposal).simulated;
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has("opened")) void (this.#choices ? this.#change({}) : this.#propose(this.proposal.target));
  }

  protected override updated(): void {
    if (!this.#run?.exhibit || this.#revealed === this.#run || !this.checkVisibility()) return;
    this.#revealed = this.#run;
    this.querySelector<HTMLElement>("#training-results")?.focus({ preventScroll: true });
    this.querySelector(".findings")?.scrollIntoView();
  }

  async #propose(column: number): Promise<void> {
    const tasks = this.opened?.lab.tasks.train;
    if (!tasks) return;
    const seed = this.#choices?.seed ?? (await tasks.freshSeed());
    this.#methods = await tasks.methods();
    const proposal = await this.#proposed.ask(tasks.propose(column));
    if (!proposal) return;
    const { target, source, better, hasOxides } = proposal;
    this.#choices = { target, source, better, seed, inputs: [], title: "" };
    this.#useOxides(hasOxides);
  }

  #useOxides(on: boolean): void {
    const inputs = on ? [] : (this.#proposed.value?.inputs ?? []);
    this.#change({
      oxides: on ? { inputs: [] } : undefined,
      inputs: inputs.filter((at) => at !== this.#choices?.source),
    });
  }

  /** Any result was for other choices, so it goes. */
  #change(change: Partial<Choices>): void {
    this.#discard();
    if (!this.#choices) return;
    const choices = (this.#choices = { ...this.#choices, ...change });
    const tasks = this.opened?.lab.tasks;
    if (!tasks) return;
    const overrides = { inputs: choices.oxides?.inputs ?? [], measured: { column: choices.target } };
    void this.#analysis.ask(tasks.batch.prepare({ key: READER }, overrides, ""));
    void this.#preview.ask(tasks.train.preview(choices));
  }

  #relabel(change: Labels): void {
    if (!this.#choices) return;
    this.#choices = { ...this.#choices, ...change };
    this.#run?.relabel(this.#choices);
    this.requestUpdate();
  }

  #discard(): void {
    this.#run?.stop();
    this.#run = undefined;
    this.requestUpdate();
  }

  /** A result that is already on show stays. */
  readonly #cancel = (): void => {
    if (!this.#run?.exhibit) return this.#discard();
    this.#run.stop();
    this.requestUpdate();
  };

  #start(preset: Preset): void {
    this.#discard();
    const { source } = this.file;
    this.#run = source && this.#choices && new Run(source, this.#choices, preset, () => this.requestUpdate());
  }

  protected override render(): unknown {
    const [choices, run, data] = [this.#choices, this.#run, this.#preview.value];
    if (!choices) return failure(this.#proposed.failure);
    const working = run?.work ? progress(run.work.label, this.#cancel, run.work.done) : nothing;
    const setting = {
      app: this.app,
      title: choices.title || (this.file.table?.columns[choices.target]?.name ?? ""),
      fileName: this.file.source?.file.name ?? "",
      method: this.#methods.find(({ preset }) => preset === run?.preset)?.title ?? "",
      data,
      simulated: this.#isSimulated,
    };
    return html`${this.#data(choices, data)}
      <section class="panel" aria-labelledby="training-method">
        <h2 id="training-method"><span class="step">2</span>Method</h2>
        ${this.#method(choices)} ${run?.ranking ? nothing : working} ${failure(run?.failure ?? "")}
      </section>
      ${run?.ranking ? results(run, run.ranking, setting, working) : nothing}`;
  }

  #data(choices: Choices, data: Exhibit | undefined): TemplateResult {
    const analysis = this.#analysis.value;
    const form = choicesForm({
      file: this.file,
      choices,
      reader: this.app.gauge.model(READER).description,
      analysis,
      offersOxides:
        Boolean(choices.oxides) || (analysis?.inputs.some(({ column }) => column !== undefined) ?? false),
      leftOut: this.#proposed.value?.leftOut ?? [],
      change: (change) => this.#change(change),
      relabel: (change) => this.#relabel(change),
      chooseTarget: (column) => void this.#propose(column),
      useOxides: (on) => this.#useOxides(on),
    });
    return html`<section class="panel" aria-labelledby="training-data">
      <h2 id="training-data"><span class="step">1</span>Data</h2>
      ${form} ${failure(this.#preview.failure)}
      ${
        data &&
        html`<p role="status"><strong>${data.headline}</strong> ${data.sentences.join(" ")}</p>
          ${notes(data.notes)}
          <div>${folds(data.sections, this.#isSimulated)}</div>`
      }
    </section>`;
  }

  #method({ seed }: Choices): TemplateResult {
    const [recommended, ...others] = this.#methods;
    const isReady = this.opened !== undefined && !this.#preview.isPending;
    const choice = ({ preset, title, summary }: Method, label = title, style = ""): TemplateResult => {
      // The Böhme paper's networks find their own inputs.
      const canRun = isReady && (this.#preview.value !== undefined || preset === "bohme");
      return html`<div class="method">
        <button class=${style} ?disabled=${!canRun} @click=${() => this.#start(preset)}>${label}</button>
        <p class="muted">${summary}</p>
      </div>`;
    };
    const setSeed = (event: Event): void => {
      const input = event.target as HTMLInputElement;
      if (input.reportValidity()) this.#change({ seed: input.valueAsNumber });
    };
    return html`${recommended && choice(recommended, "Train and test", "primary")}
      <details class="reading">
        <summary>Follow a paper, or compare learners</summary>
        <div class="methods">
          ${others.map((method) => choice(method))}
          <label class="method"
            ><input
              type="number"
              required
              min="0"
              max="4294967295"
              .value=${seed.toString()}
              @change=${setSeed}
            />
            <span class="muted">Seed. The same seed draws the same folds.</span></label
          >
        </div>
      </details>`;
  }
}

customElements.define("sg-trainer", Trainer);
