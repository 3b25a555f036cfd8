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
const STANDARD = /\b((BS|DIN|EN|NBN|NEN|NF|NS|PN|SFS|SN|SS|TS|UNE|UNI)[ -])*(EN|ISO|ASTM) [A-Z]?\d[\d:-]*/g;

/** In a line of text, a cell ends before a number, a bound, a unit or the last word. */
const GAP = /(?<![<>≤≥\s])[\s:=]+(?=[<>≤≥\d]|\S*[/%]|\S+$)/;

/** What follows the name in a heading. The brackets of `FeO (total)` are part of its name. */
const AFTER_NAME = /([([](?!(\*|t|tot|total)[)\]])|(wt|mass)?\.? ?%|[‰‱°]|ppm).*/i;

/** As `fold` leaves it, and perhaps said twice: in the heading and in a row of units. */
const MASS_PERCENT = /^((wt|weight|mass)?%(wt|(by)?(weight|mass))?)+$/;

/** Units that may stand once over a column of results. Other words there, such as a sample's name, say nothing. */
const COLUMN_UNIT = /[‰‱]|\b(ppm|psi|[kg]Pa|(k?gf?|mg|k?m|lb|ft)\/[a-z]+[23²³]?)(?![a-z])/i;

const isNumber = (cell: string): boolean => /^[-−+<>≤≥\s.,]*\p{Nd}/u.test(cell);

const fold = (text: string): string => text.normalize("NFKC").toLowerCase().replace(/[\s.]/g, "");

/** `SiO₂ (wt%)`, `Si02` and `sio2` become one key, as do `FeO*`, `TFeO` and `FeO(total)`. */
function key(heading: string): string {
  return fold(heading.normalize("NFKC").replace(AFTER_NAME, ""))
    .replace(/\*|tot(al)?/g, "t")
    .replace(/0/g, "o")
    .replace(/[^\p{L}\d]/gu, "")
    .replace(/^t(fe.*)/, "$1t");
}

const piecesOf = (text: string): string[] => text.split(/[()[\],;:]/).map((piece) => piece.trim());

const qualifiersOf = (heading: string): string[] =>
  piecesOf(AFTER_NAME.exec(heading.normalize("NFKC"))?.[0] ?? "");

/** A dash for no unit, the input's own name as in `Los Angeles coefficient (LA)`, or the usual heat of an ignition. */
function isHarmless(qualifier: string, { name, label, unit = "" }: Input): boolean {
  const text = fold(qualifier);
  // The model's unit matters even where its name holds it, since the field may be in another.
  const isOwnName = text !== fold(unit) && [name, label, ...qualifiersOf(label)].map(fold).includes(text);
  return isOwnName || /^[-–—−]?$/.test(text) || (name === "LOI" && /^(9|10)\d\d[°o]?c$/.test(text));
}

/** The number with all that is said of it, for the core to convert or to refuse. */
function qualified(number: string, qualifiers: string[], input: Input): string {
  const ownUnit = fold(number.replace(/^[^\p{L}%‰]*/u, ""));
  const said = new Map(
    qualifiers.filter((text) => !isHarmless(text, input)).map((text) => [fold(text), text]),
  );
  said.delete(ownUnit);
  const rest = [...said.values()].join(" ");
  if (!rest || [ownUnit + rest, input.unit ?? ""].every((unit) => MASS_PERCENT.test(fold(unit))))
    return number;
  // Without brackets, digits would be read as more of the number.
  return /^[\p{L}%‰]/u.test(rest) ? `${number} ${rest}` : `${number} (${rest})`;
}

/** Each line is a heading, then its value and perhaps its unit, in either order. */
function byHeading(lines: string[][], inputs: readonly Input[]): Pasted | undefined {
  const values = new Map<string, string>();
  const unused: string[] = [];
  const [top = []] = lines;
  const overAll = top.some(isNumber) ? undefined : COLUMN_UNIT.exec(top.slice(1).join(" "))?.[0];
  let columnUnit: string | undefined;
  for (const [heading = "", ...cells] of lines) {
    const named = (form: typeof key): Input | undefined =>
      inputs.find(({ name, label }) => [form(name), form(label)].includes(form(heading)));
    const input = named(fold) ?? named(key);
    const [number, another] = cells.filter(isNumber);
    const words = cells.filter((cell) => cell && !isNumber(cell));
    if (!input) {
      unused.push(heading);
      if (heading === top[0]) columnUnit = overAll;
    } else if (another) return UNCLEAR;
    else if (values.has(input.name)) return { report: `Nothing was pasted: ${input.label} comes twice.` };
    else if (number) {
      const said = [...qualifiersOf(heading), ...words.flatMap(piecesOf)];
      const isBare = !said.some(Boolean) && !/[\p{L}%‰]/u.test(number);
      values.set(input.name, qualified(number, isBare && columnUnit ? [columnUnit] : said, input));
    } else values.set(input.name, words.filter((word) => !/^\D*%\D*$/.test(word)).join(" "));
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
