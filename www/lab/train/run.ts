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
const FITTING = "Fitting to every row";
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
  /** While another learner is fitted, these are still the last one's. */
  exhibit: Exhibit | undefined;
  shap: ShapFigures | undefined;
  isExplaining = false;

  choices: Choices;
  readonly preset: Preset;
  readonly #source: TableSource;
  readonly #changed: () => void;
  #workers: Worker[] = [];
  /** Kept so that a new worker can take over from one that was cancelled. */
  readonly #outcomes: string[] = [];
  /** The worker that has ranked the outcomes. */
  #examiner: Promise<Worker> | undefined;
  /** The place that `exhibit` is of. */
  #shown = 0;
  /** Rises with each stop and each learner asked for, so that earlier work gives way. */
  #request = 0;
  #onProgress = (): void => undefined;

  constructor(source: TableSource, choices: Choices, preset: Preset, changed: () => void) {
    this.choices = choices;
    this.preset = preset;
    this.#source = source;
    this.#changed = changed;
    this.#guard(this.#compete());
  }

  /** Ends the work in hand. What has been found stays, and `examine` can go on from it. */
  stop(): void {
    this.#request += 1;
    this.#onProgress = () => undefined;
    this.work = this.#examiner = undefined;
    this.isExplaining = false;
    this.place = this.#shown;
    for (const { lab } of this.#workers) lab.stop();
    this.#workers = [];
  }

  examine(place: number): void {
    this.failure = "";
    this.#guard(this.#examine(place));
  }

  /** For a change that no score depends on: the model's name, or which way is better. */
  relabel(choices: Choices): void {
    this.choices = choices;
    if (this.ranking) this.examine(this.place);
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
      const share = Math.min(done(), 1);
      this.work = { label: label + timeLeft(performance.now() - start, share), done: share };
      this.#changed();
    };
    this.#onProgress();
  }

  /** If the run is stopped meanwhile, this never settles, as a stopped worker never answers. */
  async #hire(): Promise<{ worker: Worker; trials: number }> {
    const crew = this.#workers;
    const worker = { lab: await spawn(), done: 0 };
    crew.push(worker);
    if (crew !== this.#workers) worker.lab.stop();
    const listener = proxy((done: number) => {
      worker.done = done;
      this.#onProgress();
    });
    const trials = await worker.lab.tasks.train.start(this.#source, this.choices, this.preset, listener);
    return { worker, trials };
  }

  async #compete(): Promise<void> {
    const count = Math.min(navigator.hardwareConcurrency || 2, MAX_WORKERS);
    const hiring = this.#hire();
    await Promise.all([hiring, ...Array.from({ length: count - 1 }, () => this.#hire())]);
    const { worker: first, trials } = await hiring;
    // Slow and quick learners are mixed, so that the pace so far foretells the rest.
    const waiting = [...Array(trials).keys()].sort((a, b) => ((a * GOLDEN) % 1) - ((b * GOLDEN) % 1));
    let finished = 0;
    this.#track("Testing", () => this.#workers.reduce((sum, { done }) => sum + done, finished) / trials);
    const work = async (worker: Worker): Promise<void> => {
      for (let trial; (trial = waiting.pop()) !== undefined;) {
        this.#outcomes[trial] = await worker.lab.tasks.train.run(trial);
        worker.done = 0;
        finished += 1;
        this.#onProgress();
      }
    };
    await Promise.all(this.#workers.map(work));
    for (const worker of this.#workers) if (worker !== first) worker.lab.stop();
    await (this.#examiner = this.#rank(first));
    await this.#examine(this.ranking?.favourite ?? 0);
  }

  async #rank(worker: Worker): Promise<Worker> {
    const ranking = await worker.lab.tasks.train.rank(this.#outcomes);
    this.ranking ??= ranking;
    return worker;
  }

  async #examine(place: number): Promise<void> {
    const request = ++this.#request;
    const isWanted = (): boolean => request === this.#request;
    this.place = place;
    this.#track(FITTING, () => 0);
    const worker = await (this.#examiner ??= this.#hire().then((hired) => this.#rank(hired.worker)));
    if (!isWanted()) return;
    worker.done = 0;
    this.#track(FITTING, () => worker.done);
    const tasks = worker.lab.tasks.train;
    const exhibit = await tasks.examine(place, this.choices);
    if (!isWanted()) return;
    this.#onProgress = () => undefined;
    [this.exhibit, this.#shown] = [exhibit, place];
    this.work = this.shap = undefined;
    this.isExplaining = exhibit.file !== undefined;
    this.#changed();
    if (!this.isExplaining) return;

    const end = performance.now() + SHAP_PATIENCE_MS;
    while ((await tasks.explainMore()) && isWanted() && performance.now() < end);
    const shap = isWanted() ? await tasks.explained() : undefined;
    if (!isWanted()) return;
    [this.shap, this.isExplaining] = [shap, false];
    this.#changed();
  }
}
