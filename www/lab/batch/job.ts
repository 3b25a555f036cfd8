/** The work on one table for one calculator, asked of the worker a stretch at a time. */

import type {
  BatchChoices,
  Contribution,
  MappingDescription,
  RowSummary,
  TableDescription,
} from "../../../build/full/core.js";
import type { ModelChoice } from "../model-choice.ts";
import { evenly } from "./evenly.ts";
import { sentence } from "./open/table-file.ts";
import type { Opened } from "./open/table-file.ts";
import { save } from "./save.ts";
import type { Extension } from "./save.ts";

export interface Results {
  rows: RowSummary[];
  /** What holds for all the answers. */
  remarks: string[];
}

/** Contributions are slow, and more dots than this would only cover each other. */
const MAX_EXPLAINED = 240;
/** How long a stretch should take, and so how soon a cancellation is obeyed. */
const STRETCH_MS = 150;

export class Job {
  mapping: MappingDescription | undefined;
  results: Results | undefined;
  /** For each of an even spread of the answered rows. */
  contributions: Contribution[][] | undefined;
  /** The long work under way, and the share of it that is done. */
  working: { label: string; done: number } | undefined;
  failure = "";

  readonly table: TableDescription;
  readonly #tasks: Opened["lab"]["tasks"]["batch"];
  readonly #changed: () => void;
  readonly #prepared: Promise<void>;
  readonly #whole = new AbortController();
  #step = new AbortController();

  /** Matches the columns to the model's inputs, and answers nothing yet. */
  constructor({ lab, table }: Opened, model: ModelChoice, choices: BatchChoices, changed: () => void) {
    this.table = table;
    this.#tasks = lab.tasks.batch;
    this.#changed = changed;
    this.#prepared = this.#attempt(async () => {
      this.mapping = await this.#tasks.prepare(model, choices.overrides, choices.limit, choices.extrapolate);
    });
  }

  async answer(): Promise<void> {
    await this.#prepared;
    if (this.mapping?.problems.length !== 0) return;
    await this.#attempt(async () => {
      const rows: RowSummary[] = [];
      await this.#work("Answering", async (start, end) => {
        for (const row of await this.#tasks.answer(start, end)) rows.push(row);
      });
      this.results = { rows, remarks: await this.#tasks.remarks() };
      this.#changed();

      const explained = evenly(
        rows.filter(({ range }) => range),
        MAX_EXPLAINED,
      ).map(({ row }) => row);
      const contributions: Contribution[][] = [];
      await inStretches(explained.length, this.#whole.signal, async (start, end) => {
        contributions.push(...(await this.#tasks.explain(explained.slice(start, end))));
      });
      this.contributions = contributions;
    });
  }

  async export(name: string, extension: Extension, contributions: boolean): Promise<void> {
    await this.#attempt(async () => {
      const started = this.#tasks.startExport(extension === "xlsx", contributions);
      let bytes: Uint8Array | undefined;
      await this.#work("Exporting", async (start, end) => {
        await started;
        await this.#tasks.exportRows(start, end);
        if (end === this.table.rows) bytes = await this.#tasks.finishExport();
      });
      if (bytes) save(name, extension, bytes);
    });
  }

  async values(row: number): Promise<Record<string, string>> {
    return Object.fromEntries(await this.#tasks.values(row));
  }

  /** Cancels the long work under way. */
  cancel(): void {
    this.#step.abort();
    this.working = undefined;
    this.#changed();
  }

  /** Makes way for another job. */
  stop(): void {
    this.#whole.abort();
    this.#step.abort();
  }

  async #work(label: string, work: (start: number, end: number) => Promise<void>): Promise<void> {
    const [count, { signal }] = [this.table.rows, (this.#step = new AbortController())];
    await inStretches(count, signal, async (start, end) => {
      this.working = { label, done: start / count };
      this.#changed();
      await work(start, end);
    });
    this.working = undefined;
  }

  async #attempt(work: () => Promise<void>): Promise<void> {
    this.failure = "";
    try {
      this.#whole.signal.throwIfAborted();
      await work();
    } catch (error) {
      if (error instanceof DOMException && error.name === "AbortError") return;
      this.failure = sentence(error);
      this.working = undefined;
    }
    this.#changed();
  }
}

/** Rows differ a thousandfold in cost between models, so each stretch is sized by the one before. */
async function inStretches(
  count: number,
  signal: AbortSignal,
  work: (start: number, end: number) => Promise<void>,
): Promise<void> {
  for (let start = 0, size = 8; start < count;) {
    signal.throwIfAborted();
    const [end, began] = [Math.min(count, start + size), performance.now()];
    await work(start, end);
    size = Math.ceil(size * Math.min(4, STRETCH_MS / (performance.now() - began)));
    start = end;
  }
  signal.throwIfAborted();
}
