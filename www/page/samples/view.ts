/** The kept samples: listed by model, compared, exported and imported. */

import { group } from "d3-array";
import { html, nothing } from "lit";
import type { TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { download, fileName } from "../download.ts";
import { PageView } from "../page-view.ts";
import type { Shelved } from "../shelf.ts";
import { isStandalone } from "../standalone.ts";
import { comparison } from "./comparison.ts";
import type { Answered } from "./comparison.ts";
import { deletedItem, item } from "./item.ts";
import type { Usable } from "./item.ts";
import { MAX_FILE_BYTES, answerFor, formatSamples, newestFirst, parseSamples } from "./sample.ts";
import type { Sample } from "./sample.ts";
import { sheet } from "./sheet.ts";
import { storageWarning, store } from "./store.ts";

/** The newest few of each model are compared until the user chooses. */
const COMPARED_AT_FIRST = 3;

/** So that the comparison stays near, and thousands of samples cost no more than a few. */
const LISTED_AT_FIRST = 8;
const LISTED_MORE = 100;

const counted = (count: number): string => `${count.toString()} sample${count === 1 ? "" : "s"}`;

export class SamplesView extends PageView {
  #status: unknown = nothing;
  /** The ids ticked for comparison, by model. */
  readonly #ticked = new Map<string, Set<string>>();

  /** How many are listed, by model. */
  readonly #listed = new Map<string, number>();
  /** By id, until the page closes or they come back. */
  readonly #deleted = new Map<string, Sample>();

  constructor() {
    super();
    store.addEventListener("change", () => this.hidden || this.requestUpdate());
  }

  protected override render(): TemplateResult {
    const { samples, unreadable } = store.read();
    for (const { id } of samples) this.#deleted.delete(id);
    const groups = [
      ...group([...samples, ...this.#deleted.values()].sort(newestFirst), ({ model }) => model),
    ];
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
      ${repeat(
        groups,
        ([key]) => key,
        ([key, samples]) => {
          const shelved = this.app.shelf.find(key);
          return shelved ? this.#group(shelved, samples) : this.#orphans(key, samples);
        },
      )}`;
  }

  #group(shelved: Shelved, listed: Sample[]): TemplateResult {
    const {
      key,
      model: { description },
    } = shelved;
    const samples = listed.filter(({ id }) => !this.#deleted.has(id));
    const answered = (sample: Sample): Answered => ({ sample, answer: answerFor(shelved, sample) });
    const ticked = this.#ticked.get(key) ?? new Set(samples.slice(0, COMPARED_AT_FIRST).map(({ id }) => id));
    const usable = (sample: Sample): Usable => {
      const { id, name, values, limit, units } = sample;
      return {
        answer: answerFor(shelved, sample),
        link: this.app.href({ view: "calculator", model: key, values, limit, units, sample: name }),
        isTicked: ticked.has(id),
        toggle: () => {
          if (!ticked.delete(id)) ticked.add(id);
          this.#ticked.set(key, ticked);
          this.requestUpdate();
        },
      };
    };
    const compared = samples.filter(({ id }) => ticked.has(id));
    const hint = samples.length > 1 ? "Tick two or more" : "Keep another";
    const save = (): void =>
      download(
        `${fileName(description.title)}-samples.csv`,
        sheet(description, samples.map(answered)),
        "text/csv",
      );
    return html`<section class="panel">
      <div class="lead">
        <h2>${description.title}</h2>
        <div class="actions">
          <button ?disabled=${samples.length === 0} @click=${save}>Save as CSV</button>
        </div>
      </div>
      ${this.#list(key, listed, usable)}
      ${compared.length > 1 ? comparison(description, compared.map(answered)) : html`<p class="muted hint">${hint} to compare them side by side.</p>`}
    </section>`;
  }

  #orphans(key: string, samples: Sample[]): TemplateResult {
    const remedy = isStandalone()
      ? nothing
      : html`To get the answers, open its file under <a href=${this.app.href({ view: "train" })}>Train</a>.`;
    return html`<section class="panel">
      <h2>${samples[0]?.modelTitle}</h2>
      <p class="muted">This model is not on this device. ${remedy}</p>
      ${this.#list(key, samples)}
    </section>`;
  }

  #list(key: string, samples: Sample[], usable?: (sample: Sample) => Usable): TemplateResult {
    const count = this.#listed.get(key) ?? LISTED_AT_FIRST;
    const line = (sample: Sample): TemplateResult => {
      const remove = (): void => {
        this.#deleted.set(sample.id, sample);
        store.remove(sample);
        void this.#refocus(sample);
      };
      const undo = (): void => {
        store.add([sample]);
        void this.#refocus(sample);
      };
      return html`<li data-id=${sample.id}>
        ${this.#deleted.has(sample.id) ? deletedItem(sample, undo) : item(sample, remove, usable?.(sample))}
      </li>`;
    };
    const showMore = (): void => {
      this.#listed.set(key, count + LISTED_MORE);
      this.requestUpdate();
      void this.#refocus(samples[count]);
    };
    const rest = samples.length - count;
    return html`<ul class="kept">
        ${repeat(samples.slice(0, count), ({ id }) => id, line)}
      </ul>
      ${rest > 0 ? html`<button class="older" @click=${showMore}>Show older (${rest})</button>` : nothing}`;
  }

  /** The button that was pressed is about to go, so the focus moves to a sample's line. */
  async #refocus(sample?: Sample): Promise<void> {
    await this.updateComplete;
    this.querySelector<HTMLElement>(
      `[data-id="${CSS.escape(sample?.id ?? "")}"] :is(input, button)`,
    )?.focus();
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
