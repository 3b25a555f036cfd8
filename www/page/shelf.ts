/** The models that the page offers: the built-in ones and the user's own. */

import type { Gauge, Model } from "../core/gauge.ts";

export interface Shelved {
  /** Names it in a link. */
  key: string;
  label: string;
  model: Model;
  /** The text of a user's model file. */
  file?: string;
}

const MAIN = new Map([
  ["bohme", "Abrasion"],
  ["psv", "Polishing"],
  ["soundness", "Soundness"],
]);

/** Fires `change` when a model comes or goes. */
export class Shelf extends EventTarget {
  readonly #gauge: Gauge;
  readonly #own = new Map<string, Shelved>();

  constructor(gauge: Gauge) {
    super();
    this.#gauge = gauge;
  }

  /** The main built-in calculators, then the user's. */
  list(): Shelved[] {
    const main = [...MAIN.keys()].flatMap((key) => this.find(key) ?? []);
    return [...main, ...this.#own.values()];
  }

  /** Finds the single networks too, which are not listed. */
  find(key: string): Shelved | undefined {
    if (!this.#gauge.ids.includes(key)) return this.#own.get(key);
    const model = this.#gauge.model(key);
    return { key, label: MAIN.get(key) ?? model.description.title, model };
  }

  /** Throws, with the cause, if `file` is no usable model file. */
  add(file: string): Shelved {
    const model = this.#gauge.open(file);
    const shelved = { key: `own-${model.description.version}`, label: model.description.title, model, file };
    this.#own.set(shelved.key, shelved);
    this.dispatchEvent(new Event("change"));
    return shelved;
  }
}
