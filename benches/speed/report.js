// The lines of the two tables, and their place in docs/performance.md.

import { readFileSync, writeFileSync } from "node:fs";

/** @typedef {{ table: keyof typeof HEADS, cells: string[], met: boolean }} Line */

const HEADS = {
  peers: ["Work", "Ours runs in", "Ours", "Peer", "Its time", "Ratio", "Target", "Error"],
  features: ["Work", "Through", "Measured", "Limit"],
};
/** A win counts only if our error is at most this many times the peer's … */
const EQUAL_ERROR = 1.03;
/** … or, where both sides run the same model, if they differ by at most this share of its answers' size. */
const SAME_ANSWERS = 1e-3;

/** @param {number} value */
export const short = (value) =>
  Number(value.toPrecision(value < 10 ? 2 : 3)).toLocaleString("en", { maximumFractionDigits: 9 });

/** @param {number} ms */
export function duration(ms) {
  return ms < 0.1 ? `${short(1000 * ms)} µs` : ms < 1000 ? `${short(ms)} ms` : `${short(ms / 1000)} s`;
}

/** @type {(text: string, met: boolean) => string} */
const marked = (text, met) => (met ? text : `**${text}**`);

/** @typedef {{ text: string, equal: boolean }} Agreement */

/** @type {(ours: number, peer: number) => Agreement} */
export const errorRatio = (ours, peer) => ({
  text: (ours / peer).toFixed(3),
  equal: ours <= EQUAL_ERROR * peer,
});

/** @type {(share: number) => Agreement} */
export const difference = (share) => ({ text: `Δ ${share.toExponential(0)}`, equal: share <= SAME_ANSWERS });

/**
 * @param {{ work: string, where: string, ours: number, peer: [string, number], target?: number, error: Agreement }} contest
 * @returns {Line}
 */
export function againstPeer({ work, where, ours, peer: [name, time], target, error }) {
  const fast = time / ours >= (target ?? 0);
  const verdict = [
    marked(`${(time / ours).toPrecision(3)}×`, fast),
    target ? `${target}×` : "–",
    marked(error.text, error.equal),
  ];
  return {
    table: "peers",
    cells: [work, where, duration(ours), name, duration(time), ...verdict],
    met: fast && error.equal,
  };
}

/**
 * @param {string} work
 * @param {string} through
 * @param {string} measured
 * @param {[text: string, met: boolean]} [limit]
 * @returns {Line}
 */
export function feature(work, through, measured, [limit, met] = ["–", true]) {
  return { table: "features", cells: [work, through, marked(measured, met), limit], met };
}

/**
 * A line for a job at two sizes, whose time may grow by half as much again as its rows, to allow for sorting.
 * @param {string} work
 * @param {string} through
 * @param {[rows: number, ms: number][]} sizes
 */
export function growth(work, through, sizes) {
  const [[few, brief] = [1, 0], [many, long] = [1, 0]] = sizes;
  const measured = sizes.map(([rows, ms]) => `${rows.toLocaleString("en")} rows: ${duration(ms)}`).join("; ");
  return feature(work, through, measured, ["in step with the rows", long / brief <= (1.5 * many) / few]);
}

/** @param {string[]} cells */
export const markdown = (cells) => `| ${cells.join(" | ")} |`;

/**
 * Replaces the lines that were measured again, and the sentence on the machine. Other lines stay.
 * @param {string} file
 * @param {Line[]} lines
 * @param {string} machine
 */
export function rewrite(file, lines, machine) {
  let text = readFileSync(file, "utf8");
  /** @type {(name: string, change: (old: string[]) => string[]) => void} */
  const replace = (name, change) => {
    const section = new RegExp(`(?<=<!-- ${name} -->\n).*?(?=<!-- end -->)`, "s");
    text = text.replace(section, (old) => `\n${change(old.trim().split("\n")).join("\n")}\n\n`);
  };
  const key = (/** @type {string} */ line) => line.split("|", 3).join();
  for (const [table, head] of Object.entries(HEADS)) {
    const measured = lines.filter((line) => line.table === table).map(({ cells }) => markdown(cells));
    replace(table, (old) => {
      const merged = new Map([...old.slice(2), ...measured].map((line) => [key(line), line]));
      return [markdown(head), markdown(head.map(() => "---")), ...merged.values()];
    });
  }
  replace("machine", () => [machine]);
  writeFileSync(file, text);
}
