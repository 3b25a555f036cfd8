import type { Answer, Description, Example, Field, Input } from "../core/gauge.ts";

/** Text as typed, by input name. */
export type Typed = Readonly<Record<string, string>>;

export type Units = "metric" | "us";

/** Everything that the element's templates draw from. */
export interface View {
  description: Description;
  answer: Answer;
  typed: Typed;
  limit: string;
  units: Units;
  /** Input names, and `limit`. */
  locked: ReadonlySet<string>;
  compact: boolean;
  /** The example that the form holds, until a value changes. */
  example: Example | undefined;
  byOxide: boolean;
  /** What became of the last cells pasted. */
  pasteReport: string;
  /** A value of an input, in the model's unit, as the form would show it. */
  inShownUnit(name: string, value: number): string;
}

export interface Actions {
  type(name: string, text: string): void;
  setLimit(text: string): void;
  /** Replaces every value that is not locked: with an example's, or with none. */
  fill(example?: Example): void;
  paste(name: string, event: ClipboardEvent): void;
  setUnits(units: Units): void;
  setByOxide(byOxide: boolean): void;
}

export function fieldOf(description: Description, units: Units, input: Input): Field {
  return description[units][description.inputs.indexOf(input)] ?? { unit: "", validRange: "" };
}

/** The unit of each field whose unit is not the model's own, as `predict` takes them. */
export function fieldUnits(description: Description, units: Units): Record<string, string> {
  const unitOf = (input: Input): string => fieldOf(description, units, input).unit;
  const changed = description.inputs.filter((input) => unitOf(input) !== (input.unit ?? ""));
  return Object.fromEntries(changed.map((input) => [input.name, unitOf(input)]));
}

/** A user's model may call an input `constructor`, so a plain lookup will not do. */
export function typedFor(typed: Typed, name: string): string {
  return Object.hasOwn(typed, name) ? (typed[name] ?? "") : "";
}
