/** The kept samples: listed by model, compared, exported and imported. */

import { html, nothing } from "lit";
import type { TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { repeat } from "lit/directives/repeat.js";
import type { Answer } from "../../core/gauge.ts";
import { download, fileName } from "../download.ts";
import { PageView } from "../page-view.ts";
import { comparison, gradeBadge } from "./comparison.ts";
import { MAX_FILE_BYTES, answerFor, formatSamples, parseSamples } from "./sample.ts";
import type { Sample } from "./sample.ts";
import { sheet } from "./sheet.ts";
import { storageWarning, store } from "./store.ts";

/** The newest few of each model are compared until the user chooses. */
const COMPARED_AT_FIRST = 3;

const DATE = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

const counted = (count: number): string => `${count.toString()} sample${count === 1 ? "" : "s"}`;

export class SamplesView extends PageView {
  #status: unknown = nothing;
  /** The ids ticked for comparison, by model. */
  readonly #ticked = new Map<string, Set<string>>();

  constructor() {
    super();
    store.addEventListener("change", () => this.requestUpdate());
  }

  protected override render(): TemplateResult {
    const { samples, unreadable } = store.read();
    const models = [...new Set(samples.map(({ model }) => model))].sort();
    const picker = (): HTMLInputElement | null => this.querySelector("input[type=file]");
    const save = (): void =>
      download(
        `stonegauge-samples-${new Date().toLocaleDateString("sv")}.json`,
        formatSamples(samples),
        "application/json",
      );
    const howToKeep = html`None yet. In the <a href=${this.app.href({ view: "calculator" })}>calculator</a>,
      name a sample and choose “Keep sample”.`;
    return html`<section class="panel">
        <div class="lead">
          <div>
            <h2>Samples</h2>
            <p class="muted">
              ${samples.length > 0 ? `${counted(samples.length)} in this browser. A browser may clear its storage, so export what matters.` : howToKeep}
            </p>
          </div>
          <div class="actions">
            <button ?disabled=${samples.length === 0} @click=${save}>Export</button>
            <button @click=${() => picker()?.click()}>Import</button>
            <input type="file" accept=".json,application/json" hidden @change=${this.#import} />
          </div>
        </div>
        ${storageWarning()}
        ${
          unreadable > 0
            ? html`<p class="message caution">
                Not shown, and left untouched: ${counted(unreadable)} that a newer Stonegauge kept, or that
                this one cannot read.
              </p>`
            : nothing
        }
        <div class="outcome" role="status">${this.#status}</div>
      </section>
      ${repeat(models, String, (key) =>
        this.#group(
          key,
          samples.filter(({ model }) => model === key),
        ),
      )}`;
  }

  #group(key: string, samples: Sample[]): TemplateResult {
    const shelved = this.app.shelf.find(key);
    if (!shelved) {
      return html`<section class="panel">
        <h2>${samples[0]?.modelTitle}</h2>
        <p class="muted">This model is not on this device. Open its file to get the answers.</p>
        <ul class="kept">
          ${repeat(
            samples,
            ({ id }) => id,
            (sample) => this.#item(sample, html`<b>${sample.name}</b>`),
          )}
        </ul>
      </section>`;
    }
    const { description } = shelved.model;
    const rows = samples.map((sample) => ({ sample, answer: answerFor(shelved, sample) }));
    const ticked = this.#ticked.get(key) ?? new Set(samples.slice(0, COMPARED_AT_FIRST).map(({ id }) => id));
    const tickBox = ({ id, name }: Sample): TemplateResult => {
      const toggle = (): void => {
        if (!ticked.delete(id)) ticked.add(id);
        this.#ticked.set(key, ticked);
        this.requestUpdate();
      };
      return html`<label
        ><input type="checkbox" .checked=${live(ticked.has(id))} @change=${toggle} /><span class="unseen"
          >Compare </span
        ><b>${name}</b></label
      >`;
    };
    const compared = rows.filter(({ sample }) => ticked.has(sample.id));
    const save = (): void =>
      download(`${fileName(description.title)}-samples.csv`, sheet(description, rows), "text/csv");
    return html`<section class="panel">
      <div class="lead">
        <h2>${description.title}</h2>
        <div class="actions"><button @click=${save}>Save as CSV</button></div>
      </div>
      <ul class="kept">
        ${repeat(
          rows,
          ({ sample }) => sample.id,
          ({ sample, answer }) => this.#item(sample, tickBox(sample), answer),
        )}
      </ul>
      ${compared.length > 1 ? comparison(description, compared) : html`<p class="muted">${rows.length > 1 ? "Tick two or more" : "Keep another"} to compare them side by side.</p>`}
    </section>`;
  }

  #item(sample: Sample, title: TemplateResult, answer?: Answer): TemplateResult {
    const { name, model, values, limit, units } = sample;
    const link = this.app.href({ view: "calculator", model, values, limit, units, sample: name });
    const hasChanged = answer && answer.modelVersion !== sample.modelVersion;
    const hasCaution = answer?.notes.some(({ severity }) => severity === "caution");
    const detail = [
      answer?.shown?.detail,
      hasCaution && "has a caution",
      hasChanged && "the model has changed since it was kept",
    ];
    const outcome = answer
      ? html`<b>${answer.shown?.headline ?? "No answer"}</b>
          <span class="muted">${answer.shown && answer.unit}</span> ${gradeBadge(answer)}<small
            >${detail.filter(Boolean).join(" · ")}</small
          >`
      : html`<small
          >${Object.entries(values)
            .map((pair) => pair.join(" "))
            .join(", ")}</small
        >`;
    return html`<li>
      <div class="name">${title}<small>${DATE.format(Date.parse(sample.kept))}</small></div>
      <div class="gist">${outcome}</div>
      <div class="actions">
        ${answer ? html`<a href=${link} aria-label="Open ${name}">Open</a>` : nothing}
        <button aria-label="Delete ${name}" @click=${() => this.#delete(sample)}>Delete</button>
      </div>
    </li>`;
  }

  async #delete(sample: Sample): Promise<void> {
    const undo = (): void => {
      store.add([sample]);
      this.#say(`“${sample.name}” is back.`);
      this.querySelector("button")?.focus();
    };
    store.remove(sample);
    this.#say(html`“${sample.name}” is deleted. <button @click=${undo}>Undo</button>`);
    await this.updateComplete;
    this.querySelector<HTMLElement>(".outcome button")?.focus();
  }

  readonly #import = async (event: Event): Promise<void> => {
    const picker = event.target as HTMLInputElement;
    const file = picker.files?.[0];
    if (!file) return;
    try {
      if (file.size > MAX_FILE_BYTES)
        throw new Error(`it is larger than the limit of ${(MAX_FILE_BYTES / 1e6).toString()} MB`);
      const samples = parseSamples(await file.text());
      const added = store.add(samples);
      const skipped = samples.length - added;
      this.#say(
        `Imported ${counted(added)}.${skipped > 0 ? ` Already here, and unchanged: ${skipped.toString()}.` : ""}`,
      );
    } catch (error) {
      this.#say(`Nothing was imported from ${file.name}: ${(error as Error).message}.`, "error");
    }
    // Or choosing the same file again would fire no event.
    picker.value = "";
  };

  #say(content: unknown, kind = ""): void {
    this.#status = html`<p class="message ${kind}">${content}</p>`;
    this.requestUpdate();
  }
}
