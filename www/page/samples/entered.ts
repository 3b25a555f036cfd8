/** A sample's values, input by input, for a table. */

import type { Answer, Description, Input } from "../../core/gauge.ts";
import { subscripts } from "../../element/format.ts";
import { fieldOf, typedFor } from "../../element/view.ts";
import type { Sample } from "./sample.ts";

export function labelOf({ oxides }: Description, { label, group }: Input): string {
  return oxides && !group ? subscripts(label) : label;
}

/** The value as the core read it, in the model's unit, without the noise of a conversion. */
export function readAs({ inputs }: Answer, { name }: Input): number | undefined {
  const reading = inputs.find((input) => input.name === name);
  return reading && Number(reading.value.toPrecision(6));
}

/** The text as typed, with the field's unit where it carries none and was not read in another. */
export function entered(
  description: Description,
  { sample, answer }: { sample: Pick<Sample, "values" | "units">; answer: Answer },
  input: Input,
): string {
  const text = typedFor(sample.values, input.name).trim();
  const isReread = answer.notes.some((note) => note.code === "read-as" && note.input === input.name);
  const isBare = /^[-<\d.,\s]*\d$/.test(text) && !isReread;
  return isBare ? `${text} ${fieldOf(description, sample.units, input).unit}`.trim() : text;
}

export function inputsUsed({ inputs }: Description, samples: readonly Pick<Sample, "values">[]): Input[] {
  return inputs.filter(({ name }) => samples.some(({ values }) => typedFor(values, name).trim() !== ""));
}
