/**
 * Users' model files on this device. They are in IndexedDB, because one can be larger than the whole of local storage,
 * where it would crowd out the samples.
 */

import { createStore, del, entries, set } from "idb-keyval";
import { askToPersist } from "./storage.ts";

/** A record's name has the version of its layout and the model's hash, so no record ever replaces another. */
const LAYOUT = "1.";

interface Stored {
  /** When it was kept, in milliseconds. */
  time: number;
  file: string;
}

/** A record of another layout has neither `key` nor `file`. */
export interface ModelRecord {
  record: string;
  key?: string;
  file?: string;
}

const records = createStore("stonegauge", "models");
const otherTabs = new BroadcastChannel("stonegauge.models");

export const recordOf = (key: string): string => LAYOUT + key;

export function onChangeElsewhere(listener: () => void): void {
  otherTabs.addEventListener("message", listener);
}

/** The oldest first. None, where storage is denied. */
export async function readModels(): Promise<ModelRecord[]> {
  const found = (await attempt(() => entries<string, Stored | null>(records))) ?? [];
  return found
    .sort(([, a], [, b]) => (a?.time ?? 0) - (b?.time ?? 0))
    .map(([record, stored]) =>
      record.startsWith(LAYOUT)
        ? { record, key: record.slice(LAYOUT.length), file: stored?.file ?? "" }
        : { record },
    );
}

/** Whether it was written. */
export function writeModel(key: string, file: string): Promise<boolean> {
  askToPersist();
  return change(() => set(recordOf(key), { time: Date.now(), file } satisfies Stored, records));
}

export function deleteRecord(record: string): Promise<boolean> {
  return change(() => del(record, records));
}

async function change(write: () => Promise<void>): Promise<boolean> {
  const isDone = await attempt(() => write().then(() => true));
  otherTabs.postMessage(null);
  return isDone ?? false;
}

async function attempt<T>(use: () => Promise<T>): Promise<T | undefined> {
  try {
    return await use();
  } catch {
    return undefined;
  }
}
