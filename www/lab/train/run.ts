/** One training: its trials shared among workers, then the ranking, then one learner at a time in detail. */

import { proxy } from "comlink";
import type { Choices, Exhibit, Preset, Ranking, ShapFigures } from "../../../build/full/core.js";
import { sentence } from "../batch/open/table-file.ts";
import type { TableSource } from "../batch/open/tasks.ts";
import { spawn } from "../spawn.ts";
import type { Lab } from "../spawn.ts";

/** Each worker holds its own copy of the table. */
const MAX_WORKERS = 8;
/** After this long, the Shapley values worked out so far are enough. */
const SHAP_PATIENCE_MS = 8000;
const GOLDEN = (Math.sqrt(5) - 1) / 2;

export interface Work {
  label: string;
  done: number;
}

interface Worker {
  lab: Lab;
  /** The share of its present task. */
  done: number;
}

function timeLeft(elapsedMs: number, done: number): string {
  if (elapsedMs < 700 || done < 0.02) return "";
  const seconds = (elapsedMs / 1000) * (1 / done - 1);
  return seconds < 90
    ? `, about ${Math.ceil(seconds)} s left`
    : `, about ${Math.round(seconds / 60)} min left`;
}

export class Run {
  work: Work | undefined = { label: "Starting", done: 0 };
  failure = "";
  ranking: Ranking | undefined;
  /** The place in the ranking of the learner on show. */
  place = 0;
  /** While another learner is fitted, this is still the last one's. */
  exhibit: Exhibit | undefined;
  shap: ShapFigures | undefined;

  readonly choices: Choices;
  readonly preset: Preset;
  readonly #changed: () => void;
  #workers: Worker[] = [];
  #isStopped = false;
  /** Counts the learners asked for, so that work on an earlier one can give way. */
  #request = 0;
  #onProgress = (): void => undefined;

  constructor(source: TableSource, choices: Choices, preset: Preset, changed: () => void) {
    this.choices = choices;
    this.preset = preset;
    this.#changed = changed;
    this.#guard(this.#compete(source));
  }

  stop(): void {
    this.#isStopped = true;
    this.work = undefined;
    for (const { lab } of this.#workers.splice(0)) lab.stop();
  }

  examine(place: number): void {
    this.#guard(this.#examine(place));
  }

  #guard(task: Promise<void>): void {
    task.catch((error: unknown) => {
      this.failure = sentence(error);
      this.stop();
      this.#changed();
    });
  }

  /** Shows `done()` as progress from now on. */
  #track(label: string, done: () => number): void {
    const start = performance.now();
    this.#onProgress = () => {
      if (this.#isStopped) return;
      const share = Math.min(done(), 1);
      this.work = { label: label + timeLeft(performance.now() - start, share), done: share };
      this.#changed();
    };
    this.#onProgress();
  }

  async #hire(source: TableSource): Promise<{ worker: Worker; trials: number }> {
    const worker = { lab: await spawn(), done: 0 };
    this.#workers.push(worker);
    // A stopped worker never answers, which ends this run here.
    if (this.#isStopped) this.stop();
    const listener = proxy((done: number) => {
      worker.done = done;
      this.#onProgress();
    });
    return {
      worker,
      trials: await worker.lab.tasks.train.start(source, this.choices, this.preset, listener),
    };
  }

  async #compete(source: TableSource): Promise<void> {
    const count = Math.min(navigator.hardwareConcurrency || 2, MAX_WORKERS);
    const hired = await Promise.all(Array.from({ length: count }, () => this.#hire(source)));
    const trials = hired[0]?.trials ?? 0;
    // Slow and quick learners are mixed, so that the pace so far foretells the rest.
    const waiting = [...Array(trials).keys()].sort((a, b) => ((a * GOLDEN) % 1) - ((b * GOLDEN) % 1));
    const outcomes: string[] = [];
    let finished = 0;
    this.#track("Testing", () => this.#workers.reduce((sum, { done }) => sum + done, finished) / trials);
    const work = async (worker: Worker): Promise<void> => {
      for (let trial; (trial = waiting.pop()) !== undefined;) {
        outcomes[trial] = await worker.lab.tasks.train.run(trial);
        worker.done = 0;
        finished += 1;
        this.#onProgress();
      }
    };
    await Promise.all(this.#workers.map(work));
    for (const { lab } of this.#workers.splice(1)) lab.stop();
    this.ranking = await this.#workers[0]?.lab.tasks.train.rank(outcomes);
    await this.#examine(this.ranking?.favourite ?? 0);
  }

  async #examine(place: number): Promise<void> {
    const [worker] = this.#workers;
    if (!worker) return;
    const [request, tasks] = [++this.#request, worker.lab.tasks.train];
    const isWanted = (): boolean => request === this.#request;
    this.place = place;
    this.shap = undefined;
    worker.done = 0;
    this.#track("Fitting to every row", () => worker.done);
    const exhibit = await tasks.examine(place);
    if (!isWanted()) return;
    this.#onProgress = () => undefined;
    this.exhibit = exhibit;
    this.work = undefined;
    this.#changed();
    if (exhibit.file === undefined) return;

    const end = performance.now() + SHAP_PATIENCE_MS;
    while ((await tasks.explainMore()) && isWanted() && performance.now() < end);
    const shap = isWanted() ? await tasks.explained() : undefined;
    if (isWanted()) this.shap = shap;
    this.#changed();
  }
}
