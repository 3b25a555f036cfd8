/** The attributes that hold more than one word. */

import type { Typed } from "./view.ts";

/** `density=2.69;vp=6.47`, or a JSON object where a name or a value holds `;` or `=`. */
export function parseValues(text: string | null): Typed {
  try {
    if (text?.trim().startsWith("{")) return JSON.parse(text) as Typed;
  } catch {
    // Read as pairs, it is refused by name.
  }
  const pairs = (text ?? "").split(";").filter((pair) => pair.trim() !== "");
  const split = (pair: string): [string, string] => {
    const [name = "", ...value] = pair.split("=");
    return [name.trim(), value.join("=").trim()];
  };
  return Object.fromEntries(pairs.map(split));
}

export function formatValues(values: Typed): string {
  const pairs = Object.entries(values).filter(([, text]) => text.trim() !== "");
  return pairs.flat().some((text) => /[;={]/.test(text))
    ? JSON.stringify(Object.fromEntries(pairs))
    : pairs.map((pair) => pair.join("=")).join(";");
}

/** Semicolons part the names. In a list that has none, commas and spaces do too. */
export function isListed(name: string, list: string): boolean {
  const fenced = (text: string): string => `;${text};`.toLowerCase().replace(/\s*;\s*/g, ";");
  const readings = list.includes(";") ? [list] : [list, list.replace(/[\s,]+/g, ";")];
  return readings.some((reading) => fenced(reading).includes(fenced(name)));
}
