import type { Answer, Description, Example, Field, Gauge, Input } from "../core/gauge.ts";
import type { Pasted } from "./paste.ts";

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
  pasted?: Pasted;
  /** A value of an input, in the model's unit, as the form would show it. */
  inShownUnit(input: Input, value: number): string;
}

export interface Actions {
  type(name: string, text: string): void;
  setLimit(text: string): void;
  /** Replaces every value that is not locked: with an example's, or with none. */
  fill(example?: Example): void;
  paste(name: string, event: ClipboardEvent): void;
  /** Fills the form with pasted cells that had no headings. */
  acceptGuess: () => void;
  rejectGuess: () => void;
  setUnits(units: Units): void;
  setByOxide(byOxide: boolean): void;
}

export const hasValues = (typed: Typed): boolean => Object.values(typed).some((text) => text.trim() !== "");

export const valueOf = (event: Event): string => (event.target as HTMLInputElement).value;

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

/** A model's inputs, in the units that the user chose. */
export class Fields {
  constructor(
    readonly gauge: Gauge,
    readonly description: Description,
    readonly units: Units,
  ) {}

  unitOf(input: Input): string {
    return fieldOf(this.description, this.units, input).unit;
  }

  /** A value in the model's unit, as text in the field's. */
  textOf(input: Input, value: number): string {
    return this.gauge.convert(value, input.unit ?? "", this.unitOf(input)) ?? value.toString();
  }

  valuesOf(example: Example): Typed {
    const inField = ([name, text]: [string, string]): [string, string] => {
      const input = this.description.inputs.find((input) => input.name === name);
      const converts = input && this.unitOf(input) !== (input.unit ?? "") && Number.isFinite(Number(text));
      return [name, converts ? this.textOf(input, Number(text)) : text];
    };
    return Object.fromEntries(example.values.map(inField));
  }
}
