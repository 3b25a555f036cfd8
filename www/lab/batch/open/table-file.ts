/** A laboratory file that a view has open. It takes files dropped on the view, and cells pasted into it. */

import type { ReactiveController, ReactiveElement } from "lit";
import type { TableDescription, TableLayout } from "../../../../build/full/core.js";
import { spawn } from "../../spawn.ts";
import type { Lab } from "../../spawn.ts";
import { capitalised } from "./controls.ts";
import type { TableSource } from "./tasks.ts";

export interface Opened {
  /** A worker whose `openedTable()` is this table. It stops when the file is closed or read again. */
  lab: Lab;
  table: TableDescription;
}

export interface Listener {
  /** Column names that the view will look for. They help to find the sheet and its header. */
  expected?(): string[];
  /**
   * The table has come or gone. `columnsKept` says that only a unit changed, so that choices of columns
   * still hold.
   */
  changed(opened: Opened | undefined, columnsKept: boolean): void;
}

const PASTED = "Pasted cells";

/** By the name of an error whose own words would not help. A panic or a lack of memory is a `RuntimeError`. */
const CAUSES: Partial<Record<string, string>> = {
  RuntimeError:
    "The file is damaged, or too large for this device's memory: open it in a spreadsheet and save the samples again.",
  NotReadableError: "The file has changed since it was chosen, or cannot be read: choose it again.",
  NotFoundError: "This is a folder, or a file that has been moved: choose the file again.",
};

export function sentence(error: unknown): string {
  const { name, message } = error instanceof Error ? error : new Error(String(error));
  return CAUSES[name] ?? capitalised(message).replace(/\.?$/, ".");
}

export class TableFile implements ReactiveController {
  source: TableSource | undefined;
  /** Only while the file stands read. */
  opened: Opened | undefined;
  /** From the last reading that worked, so that its choices stay on offer after one that fails. */
  table: TableDescription | undefined;
  isReading = false;
  isDraggedOver = false;
  failure = "";

  readonly #host: ReactiveElement;
  readonly #listener: Listener;
  #lab: Lab | undefined;
  #request = 0;

  constructor(host: ReactiveElement, listener: Listener) {
    this.#host = host;
    this.#listener = listener;
    host.addController(this);
  }

  hostConnected(): void {
    for (const type of ["dragover", "dragleave", "drop"] as const)
      document.addEventListener(type, this.#drag);
    document.addEventListener("paste", this.#paste);
  }

  hostDisconnected(): void {
    for (const type of ["dragover", "dragleave", "drop"] as const)
      document.removeEventListener(type, this.#drag);
    document.removeEventListener("paste", this.#paste);
    this.close();
  }

  open(file: File): void {
    this.table = undefined;
    void this.#read({ file, layout: {} }, false);
  }

  openText(text: string, name = PASTED): void {
    this.open(new File([text], name));
  }

  /** Reads the file again with these choices. Units go with the columns, which may now be others. */
  change(layout: TableLayout): void {
    if (this.source)
      void this.#read({ ...this.source, layout: { ...this.source.layout, ...layout, units: [] } }, false);
  }

  /** The unit that the user gave a column, or `""`. */
  unitOf(column: number): string {
    return this.source?.layout.units?.find(([own]) => own === column)?.[1] ?? "";
  }

  /** `""` goes back to what the file says. */
  setUnit(column: number, unit: string): void {
    if (!this.source) return;
    const units = (this.source.layout.units ?? []).filter(([own]) => own !== column);
    if (unit) units.push([column, unit]);
    void this.#read({ ...this.source, layout: { ...this.source.layout, units } }, true);
  }

  /** Also cancels a reading. */
  close(): void {
    this.table = undefined;
    this.#restart(undefined, false);
  }

  #restart(source: TableSource | undefined, columnsKept: boolean): number {
    this.#lab?.stop();
    this.#lab = this.opened = undefined;
    this.source = source;
    this.isReading = source !== undefined;
    this.failure = "";
    this.#listener.changed(undefined, columnsKept);
    this.#host.requestUpdate();
    return ++this.#request;
  }

  async #read({ file, layout }: TableSource, columnsKept: boolean): Promise<void> {
    const source = { file, layout: { expected: this.#listener.expected?.() ?? [], ...layout } };
    const request = this.#restart(source, columnsKept);
    try {
      const lab = await spawn();
      if (request !== this.#request) return lab.stop();
      this.#lab = lab;
      const table = await lab.tasks.batch.open(source);
      if (request !== this.#request) return;
      this.table = table;
      this.opened = { lab, table };
      this.#listener.changed(this.opened, columnsKept);
    } catch (error) {
      if (request !== this.#request) return;
      this.failure = sentence(error);
    }
    this.isReading = false;
    this.#host.requestUpdate();
  }

  readonly #drag = (event: DragEvent): void => {
    if (!this.#host.checkVisibility() || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    this.isDraggedOver = event.type === "dragover";
    this.#host.requestUpdate();
    const file = event.dataTransfer.files[0];
    if (event.type === "drop" && file) this.open(file);
  };

  readonly #paste = (event: ClipboardEvent): void => {
    const target = event.composedPath()[0];
    const isField = target instanceof Element && target.matches("input, textarea:not(.paste-here), dialog *");
    if (!this.#host.checkVisibility() || isField || !event.clipboardData) return;
    // A spreadsheet copies a picture of its cells along with their text.
    const [text, file] = [event.clipboardData.getData("text/plain"), event.clipboardData.files[0]];
    if (/[\t\n]/.test(text.trim())) this.openText(text);
    else if (file) this.open(file);
    else return;
    event.preventDefault();
  };
}
