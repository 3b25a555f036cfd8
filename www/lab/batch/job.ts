/** The work on one table for one calculator, asked of the worker a stretch at a time. */

import type { Contribution, MappingDescription, Overrides, RowSummary } from "../../../build/full/core.js";
import { download } from "../../page/download.ts";
import type { ModelChoice } from "../model-choice.ts";
import { sentence } from "./open/table-file.ts";
import type { Opened } from "./open/table-file.ts";

export type Extension = "xlsx" | "csv";

export interface Results {
  rows: RowSummary[];
  /** What holds for all the answers. */
  remarks: string[];
}

/** Contributions are slow, and more dots than this would only cover each other. */
const MAX_EXPLAINED = 240;
/** How long a stretch should take, and so how soon a cancellation is obeyed. */
const STRETCH_MS = 150;

export function save(name: string, extension: Extension, bytes: Uint8Array): void {
  const type =
    extension === "csv" ? "text/csv" : "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
  download(`${name}.${extension}`, bytes as Uint8Array<ArrayBuffer>, type);
}

/** At most `count` of the items, at even steps. */
export function evenly<T>(items: readonly T[], count: number): T[] {
  return items.filter(
    (_, at) => Math.floor((at * count) / items.length) > Math.floor(((at - 1) * count) / items.length),
  );
}

export class Job {
  mapping: MappingDescription | undefined;
  results: Results | undefined;
  /** For each of an even spread of the answered rows. */
  contributions: Contribution[][] | undefined;
  /** The long work under way, and the share of it that is done. */
  working: { label: string; done: number } | undefined;
  wasCancelled = false;
  failure = "";

  readonly #opened: Opened;
  readonly #changed: () => void;
  readonly #whole = new AbortController();
  #step = new AbortController();

  constructor(opened: Opened, changed: () => void) {
    this.#opened = opened;
    this.#changed = changed;
  }

  get #tasks(): Opened["lab"]["tasks"]["batch"] {
    return this.#opened.lab.tasks.batch;
  }

  async start(model: ModelChoice, overrides: Overrides, limit: string): Promise<void> {
    await this.#attempt(this.#whole.signal, async (signal) => {
      this.mapping = await this.#tasks.prepare(model, overrides, limit);
      signal.throwIfAborted();
      if (this.mapping.problems.length > 0) return;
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
      await inStretches(explained.length, signal, async (start, end) => {
        contributions.push(...(await this.#tasks.explain(explained.slice(start, end))));
      });
      this.contributions = contributions;
    });
  }

  async export(name: string, extension: Extension, contributions: boolean): Promise<void> {
    await this.#attempt(this.#whole.signal, async () => {
      const started = this.#tasks.startExport(extension === "xlsx", contributions);
      let bytes: Uint8Array | undefined;
      await this.#work("Exporting", async (start, end) => {
        await started;
        await this.#tasks.exportRows(start, end);
        if (end === this.#opened.table.rows) bytes = await this.#tasks.finishExport();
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
    this.wasCancelled = true;
    this.#changed();
  }

  /** Makes way for another job. */
  stop(): void {
    this.#whole.abort();
    this.#step.abort();
  }

  async #work(label: string, work: (start: number, end: number) => Promise<void>): Promise<void> {
    const [count, { signal }] = [this.#opened.table.rows, (this.#step = new AbortController())];
    await inStretches(count, signal, async (start, end) => {
      this.working = { label, done: start / count };
      this.#changed();
      await work(start, end);
    });
    this.working = undefined;
  }

  async #attempt(signal: AbortSignal, work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    this.failure = "";
    try {
      await work(signal);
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
