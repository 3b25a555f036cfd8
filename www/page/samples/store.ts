/**
 * The samples on this device. Each is a record under a key of its own, written once and never changed.
 * So two tabs cannot undo each other's work, and no version of Stonegauge can overwrite a newer one's.
 */

import { html, nothing } from "lit";
import type { TemplateResult } from "lit";
import { askToPersist, deviceStorage } from "../storage.ts";
import { FORMAT_VERSION, asSample, newestFirst, parseObject } from "./sample.ts";
import type { Sample } from "./sample.ts";

const PREFIX = "stonegauge.sample.";

/** Fires `change` when a sample comes or goes, in any tab. */
class SampleStore extends EventTarget {
  /** What the storage refused. These last until the page closes, and can be exported. */
  readonly unstored = new Map<string, Sample>();

  constructor() {
    super();
    addEventListener("storage", ({ key }) => (key ?? PREFIX).startsWith(PREFIX) && this.#changed());
  }

  /** The newest first, and the count of records that this version cannot read. */
  read(): { samples: Sample[]; unreadable: number } {
    const stored = deviceStorage.keys(PREFIX).map((key) => {
      const record = parseObject(deviceStorage.get(key) ?? "");
      return record.version === FORMAT_VERSION ? asSample(record) : undefined;
    });
    const samples = [...stored.filter((sample) => sample !== undefined), ...this.unstored.values()];
    samples.sort(newestFirst);
    return { samples, unreadable: stored.filter((sample) => !sample).length };
  }

  /** Adds those that are not here yet, and counts them. */
  add(samples: readonly Sample[]): number {
    askToPersist();
    let added = 0;
    for (const sample of samples) {
      const key = PREFIX + sample.id;
      if (this.unstored.has(sample.id) || deviceStorage.get(key) !== undefined) continue;
      const isStored = deviceStorage.set(key, JSON.stringify({ version: FORMAT_VERSION, ...sample }));
      if (!isStored) this.unstored.set(sample.id, sample);
      added++;
    }
    this.#changed();
    return added;
  }

  remove({ id }: Sample): void {
    if (!this.unstored.delete(id)) deviceStorage.remove(PREFIX + id);
    this.#changed();
  }

  #changed(): void {
    this.dispatchEvent(new Event("change"));
  }
}

export const store = new SampleStore();

/** `crypto.randomUUID` is missing on a plain http intranet. */
export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("-");
}

export function storageWarning(): TemplateResult | typeof nothing {
  if (!deviceStorage.refuses && store.unstored.size === 0) return nothing;
  return html`<p class="message caution">
    This browser's storage is full or switched off, so nothing is kept from this visit. The calculator works
    as usual. Export your samples before you close the page.
  </p>`;
}
