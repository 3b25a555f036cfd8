/** A kept sample, and the file that carries samples between devices. */

import type { Answer } from "../../core/gauge.ts";
import { fieldUnits } from "../../element/view.ts";
import type { Typed, Units } from "../../element/view.ts";
import type { Shelved } from "../shelf.ts";

const FORMAT = "stonegauge-samples";
export const FORMAT_VERSION = 1;
export const MAX_FILE_BYTES = 10_000_000;
const MAX_SAMPLES = 5000;
export const MAX_NAME_LENGTH = 80;

/** What was typed. It holds no answer, so that none can be stale or forged: the core gives it anew. */
export interface Sample {
  id: string;
  name: string;
  /** When it was kept, in ISO 8601. */
  kept: string;
  /** A key on the shelf. */
  model: string;
  modelTitle: string;
  modelVersion: string;
  values: Typed;
  limit: string;
  units: Units;
}

export const newestFirst = (a: Sample, b: Sample): number =>
  Date.parse(b.kept) - Date.parse(a.kept) || a.name.localeCompare(b.name);

export function answerFor(
  { model }: Shelved,
  { values, limit, units }: Pick<Sample, "values" | "limit" | "units">,
  explain: "none" | "features" = "none",
): Answer {
  return model.predict(values, { limit, units: fieldUnits(model.description, units), explain });
}

const isText = (value: unknown): value is string => typeof value === "string";

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** The object that `text` holds, or an empty one. */
export function parseObject(text: string): Record<string, unknown> {
  try {
    const parsed: unknown = JSON.parse(text);
    return isObject(parsed) ? parsed : {};
  } catch {
    return {};
  }
}

/** `undefined` unless `record` is a whole sample. Whatever else it holds is left behind. */
export function asSample(record: unknown): Sample | undefined {
  if (!isObject(record)) return undefined;
  const { id, name, kept, model, modelTitle, modelVersion, values, limit, units } = record;
  const isWhole =
    [id, name, kept, model, modelTitle, modelVersion, limit].every(isText) &&
    !Number.isNaN(Date.parse(kept as string)) &&
    (units === "metric" || units === "us") &&
    isObject(values) &&
    Object.values(values).every(isText);
  const sample = { id, name, kept, model, modelTitle, modelVersion, values, limit, units };
  return isWhole ? (sample as Sample) : undefined;
}

export function formatSamples(samples: readonly Sample[]): string {
  return `${JSON.stringify({ format: FORMAT, version: FORMAT_VERSION, samples }, null, 2)}\n`;
}

/** Throws, with the cause, unless the whole file can be read. */
export function parseSamples(text: string): Sample[] {
  const { format, version, samples } = parseObject(text);
  if (format === FORMAT && typeof version === "number" && version > FORMAT_VERSION) {
    throw new Error("it was saved by a newer Stonegauge. Update this one");
  }
  if (format !== FORMAT || version !== FORMAT_VERSION || !Array.isArray(samples)) {
    throw new Error("it is not a file of samples from “Export”, or it is cut short");
  }
  if (samples.length > MAX_SAMPLES) {
    throw new Error(`it holds more than the limit of ${MAX_SAMPLES.toString()} samples`);
  }
  return samples.map((record, at) => {
    const sample = asSample(record);
    if (!sample) throw new Error(`sample ${(at + 1).toString()} in it is damaged`);
    return sample;
  });
}
