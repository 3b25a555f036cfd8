/** Runs in the worker: the table that it holds, for any view's tasks. */

import { Table } from "../../../../build/full/core.js";
import type { TableLayout } from "../../../../build/full/core.js";

/** Enough for any worker to read the same table. */
export interface TableSource {
  file: File;
  layout: TableLayout;
}

let table: Table | undefined;

export async function openTable({ file, layout }: TableSource): Promise<Table> {
  // One byte past the limit is enough to be refused.
  const bytes = await file.slice(0, Table.maxBytes() + 1).arrayBuffer();
  table?.free();
  table = undefined;
  return (table = Table.read(new Uint8Array(bytes), layout));
}

export function openedTable(): Table {
  if (!table) throw new Error("no file is open");
  return table;
}
