/** The models that the page offers: the built-in ones, and the user's own, which are kept on the device. */

import type { Gauge, Model } from "../core/gauge.ts";
import { deviceStorage } from "./storage.ts";

export interface Shelved {
  /** Names it in a link. */
  key: string;
  label: string;
  model: Model;
  /** The text of a user's model file. */
  file?: string;
}

/** A stored record that this version cannot use. It stays as it is, since another version may. */
export interface Unusable {
  record: string;
  cause: string;
}

const MAIN = new Map([
  ["bohme", "Abrasion"],
  ["psv", "Polishing"],
  ["soundness", "Soundness"],
]);

/** A record's name has the version of its layout and the model's hash, so no record ever replaces another. */
const RECORDS = "stonegauge.model.";
const OWN_RECORDS = `${RECORDS}1.`;

/** Well past the core's own limit, so that the core is the one to refuse. */
const MAX_READ_BYTES = 40 << 20;

/** Fires `change` when a model comes or goes, in this tab or another. */
export class Shelf extends EventTarget {
  readonly #gauge: Gauge;
  /** Those that last only as long as the page. */
  readonly #passing = new Map<string, Shelved>();
  #kept = new Map<string, Shelved>();
  #unusable: Unusable[] = [];

  constructor(gauge: Gauge) {
    super();
    this.#gauge = gauge;
    this.#read();
    addEventListener("storage", ({ key }) => (key?.startsWith(RECORDS) ?? true) && this.#read());
  }

  get unusable(): readonly Unusable[] {
    return this.#unusable;
  }

  /** The main built-in calculators, then the user's, the oldest first. */
  list(): Shelved[] {
    const main = [...MAIN.keys()].flatMap((key) => this.find(key) ?? []);
    return [...main, ...new Map([...this.#kept, ...this.#passing]).values()];
  }

  /** Finds the single networks too, which are not listed. */
  find(key: string): Shelved | undefined {
    if (!this.#gauge.ids.includes(key)) return this.#own(key);
    const model = this.#gauge.model(key);
    return { key, label: MAIN.get(key) ?? model.description.title, model };
  }

  isKept(key: string): boolean {
    return this.#kept.has(key);
  }

  /** Offers a model until the page closes. Throws, with the cause, if `file` is no usable model file. */
  add(file: string): Shelved {
    const shelved = this.#open(file);
    this.#passing.set(shelved.key, shelved);
    this.dispatchEvent(new Event("change"));
    return shelved;
  }

  /** As `add`, and keeps it on the device too, unless storage is denied or full. */
  keep(file: string): Shelved {
    const shelved = this.#open(file);
    const record = OWN_RECORDS + shelved.key;
    this.#passing.set(shelved.key, shelved);
    const isStored = this.isKept(shelved.key) || deviceStorage.set(record, `${Date.now()}\n${file}`);
    this.#read();
    if (isStored) this.#passing.delete(shelved.key);
    return shelved;
  }

  /** As `keep`, for a file that the user chose. */
  async keepFile(file: Blob): Promise<Shelved> {
    return this.keep(await file.slice(0, MAX_READ_BYTES).text());
  }

  remove(key: string): void {
    this.#passing.delete(key);
    this.discard(OWN_RECORDS + key);
  }

  discard(record: string): void {
    deviceStorage.remove(record);
    this.#read();
  }

  #own(key: string): Shelved | undefined {
    return this.#kept.get(key) ?? this.#passing.get(key);
  }

  #open(file: string): Shelved {
    const model = this.#gauge.open(file);
    const key = `own-${model.description.version}`;
    return this.#own(key) ?? { key, label: model.description.title, model, file };
  }

  /** A record is the time when it was kept, on a line of its own, and then the model file. */
  #read(): void {
    const found: { time: number; shelved: Shelved }[] = [];
    this.#unusable = [];
    for (const record of deviceStorage.keys(RECORDS)) {
      try {
        if (!record.startsWith(OWN_RECORDS)) throw new Error("it was kept by a newer Stonegauge");
        const text = deviceStorage.get(record) ?? "";
        const known = this.#own(record.slice(OWN_RECORDS.length));
        found.push({
          time: parseInt(text),
          shelved: known ?? this.#open(text.slice(text.indexOf("\n") + 1)),
        });
      } catch (error) {
        this.#unusable.push({ record, cause: (error as Error).message });
      }
    }
    found.sort((a, b) => a.time - b.time);
    this.#kept = new Map(found.map(({ shelved }) => [shelved.key, shelved]));
    this.dispatchEvent(new Event("change"));
  }
}
