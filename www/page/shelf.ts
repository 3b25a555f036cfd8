/** The models that the page offers: the built-in ones, and the user's own, which are kept on the device. */

import type { Gauge, Model } from "../core/gauge.ts";
import { deleteRecord, onChangeElsewhere, readModels, recordOf, writeModel } from "./model-store.ts";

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

/** Well past the core's own limit, so that the core is the one to refuse. */
const MAX_READ_BYTES = 40 << 20;

/** Fires `change` when a model comes or goes, in this tab or another. */
export class Shelf extends EventTarget {
  /** Settles once the kept models are on the shelf. */
  readonly ready: Promise<void>;
  readonly #gauge: Gauge;
  /** Those that last only as long as the page. */
  readonly #passing = new Map<string, Shelved>();
  /** Those of them that the user meant to keep. */
  readonly #unstored = new Map<string, "writing" | "refused">();
  #kept = new Map<string, Shelved>();
  #unusable: Unusable[] = [];

  constructor(gauge: Gauge) {
    super();
    this.#gauge = gauge;
    this.ready = this.#read();
    onChangeElsewhere(() => void this.#read());
  }

  get unusable(): readonly Unusable[] {
    return this.#unusable;
  }

  /** The models that the device's storage would not take. */
  get refused(): Shelved[] {
    return [...this.#passing.values()].filter(({ key }) => this.#unstored.get(key) === "refused");
  }

  /** Whether closing the page now would lose a model. */
  get isAtRisk(): boolean {
    return this.#unstored.size > 0;
  }

  /** The main built-in calculators, then the user's, the oldest first. */
  list(): Shelved[] {
    const main = this.#gauge.featured.flatMap(({ id }) => this.find(id) ?? []);
    return [...main, ...new Map([...this.#kept, ...this.#passing]).values()];
  }

  /** Finds the single networks too, which are not listed. */
  find(key: string): Shelved | undefined {
    if (!this.#gauge.ids.includes(key)) return this.#own(key);
    const model = this.#gauge.model(key);
    const featured = this.#gauge.featured.find(({ id }) => id === key);
    return { key, label: featured?.name ?? model.description.title, model };
  }

  /** Offers a model until the page closes. Throws, with the cause, if `file` is no usable model file. */
  add(file: string): Shelved {
    const shelved = this.#open(file);
    this.#passing.set(shelved.key, shelved);
    this.#changed();
    return shelved;
  }

  /** As `add`, and keeps it on the device too, unless storage is denied or full. */
  keep(file: string): Shelved {
    const shelved = this.add(file);
    void this.#store(shelved.key, file);
    return shelved;
  }

  /** As `keep`, for a file that the user chose. */
  async keepFile(file: Blob): Promise<Shelved> {
    return this.keep(await file.slice(0, MAX_READ_BYTES).text());
  }

  remove(key: string): void {
    for (const models of [this.#passing, this.#unstored, this.#kept]) models.delete(key);
    this.discard(recordOf(key));
  }

  discard(record: string): void {
    void deleteRecord(record).then(() => this.#read());
  }

  #own(key: string): Shelved | undefined {
    return this.#kept.get(key) ?? this.#passing.get(key);
  }

  #open(file: string): Shelved {
    const model = this.#gauge.open(file);
    const key = `own-${model.description.version}`;
    return this.#own(key) ?? { key, label: model.description.title, model, file };
  }

  async #store(key: string, file: string): Promise<void> {
    this.#unstored.set(key, "writing");
    if (this.#kept.has(key) || (await writeModel(key, file))) {
      await this.#read();
      this.#passing.delete(key);
      this.#unstored.delete(key);
    } else if (this.#passing.has(key)) this.#unstored.set(key, "refused");
    this.#changed();
  }

  async #read(): Promise<void> {
    const kept = new Map<string, Shelved>();
    const unusable: Unusable[] = [];
    for (const { record, key = "", file } of await readModels()) {
      try {
        if (file === undefined) throw new Error("it was kept by a newer Stonegauge");
        const shelved = this.#own(key) ?? this.#open(file);
        kept.set(shelved.key, shelved);
      } catch (error) {
        unusable.push({ record, cause: (error as Error).message });
      }
    }
    [this.#kept, this.#unusable] = [kept, unusable];
    this.#changed();
  }

  #changed(): void {
    this.dispatchEvent(new Event("change"));
  }
}
