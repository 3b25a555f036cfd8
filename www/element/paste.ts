/**
 * Spreads one sample, copied from a spreadsheet or a data sheet, over the form.
 *
 * The core's reader of tables knows far more headings, but it is several times the size of the widget. So a heading is
 * matched here only to an input's own name or label, and every value is left for the core to read or refuse.
 */

import type { Input } from "../core/gauge.ts";
import type { Typed } from "./view.ts";

export interface Pasted {
  report: string;
  /** A whole sample, by its headings. It replaces the one in the form. */
  sample?: Typed;
  /** Cells without headings. Laboratories order their oxides differently, so these wait for the user's word. */
  guess?: Typed;
}

const UNCLEAR = { report: "Nothing was pasted. Copy one sample: a row or a column, with its headings." };

/** The name of a test method, which a data sheet puts between a heading and its value. */
const STANDARD = /\b([A-Z]+ )?(EN|ISO|ASTM) [A-Z]?\d[\d:-]*/g;

/** In a line of text, a cell ends before a number, a bound, a unit or the last word. */
const GAP = /(?<![<>≤≥\s])[\s:=]+(?=[<>≤≥\d]|\S*[/%]|\S+$)/;

const isNumber = (cell: string): boolean => /^[-<>≤≥\s.,]*\d/.test(cell);

/** `SiO₂ (wt%)`, `Si02` and `sio2` become one key, as do `FeO*`, `TFeO` and `FeO(total)`. */
function key(heading: string): string {
  return heading
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\*|tot(al)?/g, "t")
    .replace(/[([](?!t[)\]]).*|(wt|mass)?\.? ?%|ppm/g, "")
    .replace(/0/g, "o")
    .replace(/[^\p{L}\d]/gu, "")
    .replace(/^t(fe.*)/, "$1t");
}

/** The unit that a heading states, where it changes the meaning of the number. `LOI (950 °C)` states none. */
function unitOf(heading: string, { name }: Input): string {
  const unit = /ppm|(?<=[([])[^)\]]{2,}/i.exec(heading)?.[0] ?? "";
  return /%|^tot|^\d/i.test(unit) || key(unit) === key(name) ? "" : unit;
}

/** Each line is a heading, then its value and perhaps its unit, in either order. */
function byHeading(lines: string[][], inputs: readonly Input[]): Pasted | undefined {
  const values = new Map<string, string>();
  const unused: string[] = [];
  for (const [heading = "", ...cells] of lines) {
    const input = inputs.find(({ name, label }) => [key(name), key(label)].includes(key(heading)));
    const [number, another] = cells.filter(isNumber);
    const words = cells.filter((cell) => !isNumber(cell) && cell && !/^\D*%\D*$/.test(cell));
    if (!input) unused.push(heading);
    else if (another) return UNCLEAR;
    else if (values.has(input.name)) return { report: `Nothing was pasted: ${input.label} comes twice.` };
    else {
      const parts = [number, ...words, /\d$/.test(number ?? "") ? unitOf(heading, input) : ""];
      values.set(
        input.name,
        parts
          .join(" ")
          .replace(/[()[\]]/g, "")
          .trim(),
      );
    }
  }
  if (![...values.values()].some(isNumber)) return undefined;
  const rest = unused.filter(Boolean).join(", ");
  return { sample: Object.fromEntries(values), report: `Pasted by name.${rest && ` Not used: ${rest}.`}` };
}

function inOrder(cells: string[], inputs: readonly Input[], focused: string): Pasted {
  const fields = inputs.slice(inputs.findIndex(({ name }) => name === focused));
  const filled = fields.filter(({ group }) => group === fields[0]?.group).slice(0, cells.length);
  if (filled.length < cells.length) return UNCLEAR;
  const pairs = filled.map(({ label }, at) => `${label}\u00a0${cells[at] ?? ""}`);
  return {
    guess: Object.fromEntries(filled.map(({ name }, at) => [name, cells[at] ?? ""])),
    report: `There are no headings. Is this the order? ${pairs.join("; ")}.`,
  };
}

/** `undefined` for a single cell, which is an ordinary paste. */
export function spread(text: string, inputs: readonly Input[], focused: string): Pasted | undefined {
  const lines = text
    .replace(STANDARD, "")
    .replace(/\r?\n$/, "")
    .split(/\r?\n/);
  const cellsOf = (line: string, gap: RegExp | string): string[] =>
    line.split(gap).map((cell) => cell.trim());
  const rows = lines.map((line) => cellsOf(line, "\t"));
  if (rows.flat().filter(Boolean).length < 2) return undefined;

  const isSheet = text.includes("\t");
  // `LA 25` may be a declared category, so the core gets the whole of it.
  const ofText = (line: string): string[] => /^([A-Z]+) \d+$/.exec(line)?.reverse() ?? cellsOf(line, GAP);
  const down = byHeading(isSheet ? rows : lines.map((line) => ofText(line.trim())), inputs);
  const table = isSheet ? rows : lines.map((line) => cellsOf(line.trim(), /(?<!<)\s+/));
  const [headings = []] = table;
  const columns = headings.map((_, at) => table.map((row) => row[at] ?? ""));
  const across = byHeading(columns, inputs);
  const count = (pasted?: Pasted): number => Object.keys(pasted?.sample ?? {}).length;
  if (count(across) > count(down)) {
    // With a cell too many or too few, every value might stand under its neighbour's heading.
    return table.every(({ length }) => length === headings.length) ? across : UNCLEAR;
  }
  const isOneLine = rows.length === 1 || !isSheet;
  return down ?? across ?? (isOneLine ? inOrder(rows.flat(), inputs, focused) : UNCLEAR);
}
