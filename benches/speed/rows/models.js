// Model files for the rows that predict and explain, trained by the command line.

import { SCRATCH, readModel } from "../bench.js";
import { between, inputNames, simulate, trainingCsv } from "../tables.js";

const LEARNERS = {
  network: { label: "network, 7-10-1", options: ["--learner", "network", "--set", "hidden=10"] },
  catboost: { label: "1,000 oblivious trees", options: ["--learner", "catboost"] },
  boosting: { label: "300 trees", options: ["--learner", "boosting", "--set", "trees=300"] },
  transformer: { label: "transformer", options: ["--learner", "transformer", "--set", "epochs=30"] },
  auto: { label: "the default blend", options: [] },
};

/** @typedef {keyof typeof LEARNERS} Kind */

/**
 * @param {import("../bench.js").Bench} bench
 * @param {Kind} kind
 */
export function trained(bench, kind, inputs = kind === "transformer" ? 3 : 7) {
  const table = simulate(bench.seed, 146, inputs);
  const [input, output] = [bench.write("training.csv", trainingCsv(table)), `${SCRATCH}/${kind}.json`];
  const common = ["--input", input, "--decimal", "point", "--target", "y", "--simulated", "--output", output];
  bench.command("train", ...common, "--folds", "3", "--repeats", "1", ...LEARNERS[kind].options);
  return {
    label: LEARNERS[kind].label,
    file: readModel(output),
    names: inputNames(table),
    samples: table.features,
  };
}

export const CALCULATORS = ["bohme", "psv", "soundness"];

/**
 * Samples like a built-in model's background.
 * @param {import("../bench.js").Bench} bench
 * @param {string} id
 * @param {number} count
 */
export function samplesFor(bench, id, count) {
  const { inputs, background } = readModel(`models/${id}.json`).model;
  /** @type {string[]} */
  const names = background.rows[0].map(
    (/** @type {number} */ _, /** @type {number} */ at) => inputs[at].name,
  );
  return { names, rows: between(bench.seed, background.rows, count) };
}
