/** Spreads a row or a column of spreadsheet cells over the form. */

import type { Input } from "../core/gauge.ts";
import type { Typed } from "./view.ts";

export interface Pasted {
  values: Typed;
  /** Cells with headings are a whole sample, and replace the one in the form. */
  whole: boolean;
  report: string;
}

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

/** The unit that a heading states, where it changes the meaning of the number. */
function unitOf(heading: string): string {
  const unit = /ppm|(?<=[([])[^)\]]{2,}/i.exec(heading)?.[0] ?? "";
  return /%|^tot/i.test(unit) ? "" : unit;
}

function withHeadings(pairs: string[][], inputs: readonly Input[]): Pasted | undefined {
  const values = new Map<string, string>();
  const unused: string[] = [];
  for (const [heading = "", cell = ""] of pairs) {
    const input = inputs.find(({ name, label }) => [key(name), key(label)].includes(key(heading)));
    if (!input) unused.push(heading);
    else if (values.has(input.name))
      return { values: {}, whole: false, report: `Nothing was pasted: ${input.label} comes twice.` };
    else values.set(input.name, /\d$/.test(cell) ? `${cell} ${unitOf(heading)}`.trim() : cell);
  }
  if (values.size === 0) return undefined;
  const rest = unused.filter(Boolean).join(", ");
  return {
    values: Object.fromEntries(values),
    whole: true,
    report: `Pasted by name.${rest && ` Not used: ${rest}.`}`,
  };
}

/** `undefined` for a single cell, which is an ordinary paste. */
export function spread(text: string, inputs: readonly Input[], focused: string): Pasted | undefined {
  const rows = text
    .replace(/\r?\n$/, "")
    .split(/\r?\n/)
    .map((line) => line.split("\t").map((cell) => cell.trim()));
  const [first = [], second = []] = rows;
  const cells = rows.flat();
  if (cells.filter(Boolean).length < 2) return undefined;

  const across =
    rows.length === 2
      ? withHeadings(
          first.map((heading, at) => [heading, second[at] ?? ""]),
          inputs,
        )
      : undefined;
  const down =
    rows.every((row) => row.length <= 2) && first.length === 2 ? withHeadings(rows, inputs) : undefined;
  const count = (pasted?: Pasted): number => Object.keys(pasted?.values ?? {}).length;
  const named = count(down) > count(across) ? down : (across ?? down);
  if (named) return named;

  const fields = inputs.slice(inputs.findIndex(({ name }) => name === focused));
  const filled = fields.filter(({ group }) => group === fields[0]?.group).slice(0, cells.length);
  if ((rows.length > 1 && first.length > 1) || filled.length < cells.length) {
    return {
      values: {},
      whole: false,
      report: "Nothing was pasted. Copy one sample: a row or a column, with its headings.",
    };
  }
  return {
    values: Object.fromEntries(filled.map(({ name }, at) => [name, cells[at] ?? ""])),
    whole: false,
    report: `Pasted in this order: ${filled.map(({ label }) => label).join(", ")}. Check it, or copy the headings too.`,
  };
}
