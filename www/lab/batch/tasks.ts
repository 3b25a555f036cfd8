/** Runs in the worker. */

import { transfer } from "comlink";
import { Batch, template } from "../../../build/full/core.js";
import type {
  Contribution,
  MappingDescription,
  Overrides,
  RowSummary,
  TableDescription,
} from "../../../build/full/core.js";
import { openCalculator } from "../model-choice.ts";
import type { ModelChoice } from "../model-choice.ts";
import { openTable, openedTable } from "./open/tasks.ts";
import type { TableSource } from "./open/tasks.ts";

let current: Batch | undefined;

function prepared(): Batch {
  if (!current) throw new Error("no calculator has been chosen");
  return current;
}

export const batch = {
  open: async (source: TableSource): Promise<TableDescription> => (await openTable(source)).describe(),

  prepare(model: ModelChoice, overrides: Overrides, limit: string, extrapolate = false): MappingDescription {
    const calculator = openCalculator(model);
    current?.free();
    current = undefined;
    current = new Batch(openedTable(), calculator, { overrides, limit, extrapolate });
    calculator.free();
    return current.describe();
  },

  answer: (start: number, end: number): RowSummary[] => prepared().answer(start, end),
  remarks: (): string[] => prepared().remarks(),
  values: (row: number): [string, string][] => prepared().detail(row).values,
  explain: (rows: number[]): Contribution[][] => rows.map((row) => prepared().detail(row).contributions),

  startExport: (xlsx: boolean, contributions: boolean): void => prepared().startExport(xlsx, contributions),
  exportRows: (start: number, end: number): void => prepared().exportRows(start, end),
  finishExport(): Uint8Array {
    const bytes = prepared().finishExport();
    return transfer(bytes, [bytes.buffer]);
  },

  template: (model: ModelChoice, xlsx: boolean): Uint8Array => template(openCalculator(model), xlsx),
};
