/** Many samples in one call. */

import type { Calculator, Evidence, Input, Note } from "../../build/small/core.js";
import type { Model, PredictOptions } from "./gauge.ts";

/** Columns of equal length, by input name. `NaN` means not measured. Numbers in the model's units are fastest. */
export type Columns = Readonly<Record<string, ArrayLike<number | string | null | undefined>>>;

export interface ColumnResults {
  /** `NaN` for a sample that is refused. */
  estimate: Float64Array;
  low: Float64Array;
  high: Float64Array;
  /** The grade of each answer. */
  evidence: Evidence[];
  /** By row, the refusals and cautions of the samples that have any. */
  notes: Map<number, Note[]>;
}

/** Rows go to the core this many at a time, so that its memory does not grow with the table. */
const CHUNK = 1024;

function copy(column: Columns[string], start: number, end: number, block: Float64Array, at: number): void {
  if (column instanceof Float64Array) return block.set(column.subarray(start, end), at);
  for (let row = start; row < end; row++) {
    const value = column[row] ?? NaN;
    // Text becomes a value that no screening passes.
    block[at++] = typeof value === "number" ? value : Infinity;
  }
}

export function predictColumns(
  calculator: Calculator,
  model: Model,
  columns: Columns,
  { units, extrapolate }: Pick<PredictOptions, "units" | "extrapolate"> = {},
): ColumnResults {
  const given = Object.entries(columns);
  const height = given[0]?.[1]?.length ?? 0;
  if (!given.length || given.some(([, column]) => typeof column !== "object" || column?.length !== height)) {
    throw new TypeError("Give columns as arrays of equal length, such as { density: [2.69, 2.5] }.");
  }
  const { inputs, evidence } = model.description;
  const isGiven = ({ name }: Input): boolean => Object.hasOwn(columns, name);
  const width = inputs.findLastIndex((input) => input.role !== "aside" || isGiven(input)) + 1;
  const names = inputs.slice(0, width).map(({ name }) => name);
  const plain = !units && given.every(([name]) => names.includes(name));
  const results: ColumnResults = {
    estimate: new Float64Array(height),
    low: new Float64Array(height),
    high: new Float64Array(height),
    evidence: Array<Evidence>(height).fill(evidence),
    notes: new Map(),
  };
  const { estimate, low, high } = results;

  const screen = (start: number, end: number): void => {
    const count = end - start;
    const block = new Float64Array(count * width).fill(NaN);
    for (const [name, column] of given) copy(column, start, end, block, count * names.indexOf(name));
    const screened = calculator.screen(block, count);
    [estimate, low, high].forEach((to, at) => to.set(screened.subarray(at * count, (at + 1) * count), start));
  };
  const answer = (row: number): void => {
    const values = given.map(
      ([name, { [row]: value }]) => [name, Number.isNaN(value) ? null : value] as const,
    );
    const full = model.predict(Object.fromEntries(values), { units, extrapolate, explain: "none" });
    estimate[row] = full.estimate ?? NaN;
    low[row] = full.low ?? NaN;
    high[row] = full.high ?? NaN;
    results.evidence[row] = full.evidence;
    const notes = full.notes.filter(({ severity }) => severity !== "info");
    if (notes.length) results.notes.set(row, notes);
  };

  for (let start = 0; start < height; start += CHUNK) {
    const end = Math.min(start + CHUNK, height);
    if (plain) screen(start, end);
    for (let row = start; row < end; row++) if (!plain || Number.isNaN(estimate[row])) answer(row);
  }
  return results;
}
