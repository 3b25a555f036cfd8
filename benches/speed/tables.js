// Simulated tables, and the errors of predictions for them.

import { randomLcg, randomNormal } from "d3-random";

/** @typedef {{ features: number[][], targets: number[] }} Table */

/**
 * Inputs that share a hidden quality, as a stone's tests do, and a target with bends, a product and noise.
 * Inputs past the fifth have no effect of their own.
 * @param {number} seed
 * @param {number} rows
 * @param {number} width
 * @returns {Table}
 */
export function simulate(seed, rows, width) {
  const normal = randomNormal.source(randomLcg(Math.imul(seed + 1, 0x9e3779b1)))();
  /** @type {Table} */
  const table = { features: [], targets: [] };
  for (let row = 0; row < rows; row++) {
    const quality = normal();
    const inputs = Array.from({ length: width }, () => 0.6 * quality + 0.8 * normal());
    const [a = 0, b = 0, c = 0, d = 0, e = 0] = inputs;
    const signal = 4 * Math.tanh(a) + 2 * Math.abs(b) + a * c + 2 * Math.sin(d) + e;
    table.features.push(inputs.map((input) => Number((10 + 2 * input).toFixed(3))));
    table.targets.push(Number((30 + signal + normal()).toFixed(2)));
  }
  return table;
}

/**
 * @param {Table} table
 * @param {(row: number) => boolean} keeps
 * @returns {Table}
 */
export function select({ features, targets }, keeps) {
  return {
    features: features.filter((_, row) => keeps(row)),
    targets: targets.filter((_, row) => keeps(row)),
  };
}

/** @param {Table} table */
export const inputNames = ({ features: [first = []] }) => first.map((_, at) => `x${at + 1}`);

/**
 * @param {string[]} names
 * @param {number[][]} rows
 */
export const csv = (names, rows) => [names, ...rows].map((row) => row.join(",") + "\n").join("");

/** @param {Table} table */
export function trainingCsv(table) {
  const rows = table.features.map((row, at) => [...row, table.targets[at] ?? NaN]);
  return csv([...inputNames(table), "y"], rows);
}

/**
 * Rows on straight lines between pairs of `rows`, and so mostly inside their data.
 * @param {number} seed
 * @param {number[][]} rows
 * @param {number} count
 */
export function between(seed, rows, count) {
  const random = randomLcg(seed);
  const pick = () => rows[Math.floor(random() * rows.length)] ?? [];
  return Array.from({ length: count }, () => {
    const [from, to, share] = [pick(), pick(), 0.3 * random()];
    return from.map((value, at) => Number((value + share * ((to[at] ?? NaN) - value)).toPrecision(5)));
  });
}

/**
 * @param {number[]} found
 * @param {number[]} expected
 */
export function rootMeanSquare(found, expected) {
  if (found.length !== expected.length)
    throw new Error(`${found.length} values came for ${expected.length}.`);
  return Math.sqrt(
    found.reduce((sum, value, at) => sum + (value - (expected[at] ?? NaN)) ** 2, 0) / found.length,
  );
}
