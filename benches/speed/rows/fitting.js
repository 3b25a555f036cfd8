// Single fits, and the papers' protocols. A time covers the fit and the predictions that its error comes from.

import { shuffler } from "d3-array";
import { randomLcg } from "d3-random";
import { againstPeer, errorRatio } from "../report.js";
import { race } from "../sides.js";
import { rootMeanSquare, select, simulate } from "../tables.js";

/**
 * @typedef {import("../bench.js").Bench} Bench
 * @typedef {import("../tables.js").Table} Table
 * @typedef {{ learner: object, known: Table, unknown: Table }} Fit
 * @typedef {{ wasm?: number, native?: number }} Targets Ours runs only where it has an entry.
 */

const HELD_OUT_ROWS = 300;

const PLAIN = { catboost: { trees: 1000, depth: 6, ordered: false } };
const ORDERED = { catboost: { ...PLAIN.catboost, ordered: true } };
const BOOSTING = { boosting: { trees: 300 } };
const MARS = { mars: { degree: 2 } };
const SVR = { svr: {} };
const TRANSFORMER = { transformer: { width: 32, heads: 4, blocks: 2, epochs: 100 } };

/** The rows, inputs and neurons of the Böhme paper's networks M1 to M13, from its Tables 3 and 5. */
const BOHME = {
  rows: [115, 145, 213, 230, 101, 48, 145, 251, 67, 142, 101, 115, 213],
  inputs: [3, 3, 3, 2, 4, 4, 2, 2, 3, 3, 3, 2, 2],
  hidden: [6, 10, 9, 14, 6, 4, 8, 10, 4, 10, 6, 10, 12],
};

/** @type {(learner: object, table: Table, isKnown: (row: number) => boolean) => Fit} */
const split = (learner, table, isKnown) => ({
  learner,
  known: select(table, isKnown),
  unknown: select(table, (row) => !isKnown(row)),
});

/** @type {(learner: object, seed: number, rows: number, width: number) => Fit} */
const onNewTable = (learner, seed, rows, width) =>
  split(learner, simulate(seed, rows + HELD_OUT_ROWS, width), (row) => row < rows);

/** @type {(seed: number, length: number) => number[]} */
const permutation = (seed, length) => shuffler(randomLcg(seed))([...Array(length).keys()]);

/** @param {Fit[]} fits */
const job = (fits) => ({
  fits: fits.map(({ learner, known, unknown }, seed) => ({
    learner,
    ...known,
    heldOut: unknown.features,
    seed,
  })),
});

/**
 * @param {Bench} bench
 * @param {{ work: string, peer: string, targets: Targets, fits: Fit[], per: "fit" | "iteration" | "all" }} contest
 */
async function* compare(bench, { work, peer, targets, fits: mixed, per }) {
  const inPython = mixed.filter(({ learner }) => learner !== MARS);
  const inR = mixed.filter(({ learner }) => learner === MARS);
  const fits = [...inPython, ...inR];
  const places = /** @type {(keyof Targets)[]} */ (Object.keys(targets));

  /** @type {[import("../sides.js").Side, object][]} */
  const entries = [];
  for (const place of places) entries.push([await bench[place](), job(fits)]);
  if (inPython.length) entries.push([bench.python(), job(inPython)]);
  if (inR.length) entries.push([bench.earth(), job(inR)]);
  const results = await race(...entries);

  const truth = fits.flatMap(({ unknown }) => unknown.targets);
  const summary = (/** @type {typeof results} */ parts) => ({
    time:
      parts.reduce((sum, { time }) => sum + time, 0) /
      { all: 1, fit: fits.length, iteration: parts[0]?.iterations ?? NaN }[per],
    error: rootMeanSquare(
      parts.flatMap(({ values }) => values),
      truth,
    ),
  });
  const theirs = summary(results.slice(places.length));
  for (const [at, where] of places.entries()) {
    const ours = summary(results.slice(at, at + 1));
    const error = errorRatio(ours.error, theirs.error);
    yield againstPeer({
      work,
      where,
      ours: ours.time,
      peer: [peer, theirs.time],
      target: targets[where],
      error,
    });
  }
}

/**
 * @param {string} name
 * @param {object} learner
 * @param {string} peer
 * @param {[tables: number, rows: number, width: number]} size
 * @param {Targets} targets
 */
const single =
  (name, learner, peer, [tables, rows, width], targets) =>
  (/** @type {Bench} */ bench) => {
    const fits = Array.from({ length: tables }, (_, at) =>
      onNewTable(learner, 100 * bench.seed + at, rows, width),
    );
    const work = `${name}, ${rows.toLocaleString("en")} × ${width}`;
    return compare(bench, { work, peer, targets, fits, per: "fit" });
  };

/** @type {(work: string, peer: string, fits: (seed: number) => Fit[]) => import("../bench.js").Rows[string]} */
const protocol = (work, peer, fits) => (bench) =>
  compare(bench, { work, peer, targets: { wasm: 3 }, fits: fits(100 * bench.seed), per: "all" });

const LARGE = { wasm: 1, native: 2 };

/** @type {import("../bench.js").Rows} */
export const fitting = {
  "fit-small-catboost": single("CatBoost", PLAIN, "catboost", [6, 146, 7], { wasm: 2, native: 4 }),
  "fit-small-ordered": single("CatBoost, ordered", ORDERED, "catboost", [4, 146, 7], { wasm: 2, native: 4 }),
  "fit-small-boosting": single("Boosting", BOOSTING, "scikit-learn", [6, 146, 7], {
    wasm: 2,
    native: undefined,
  }),
  "fit-small-mars": single("MARS", MARS, "earth", [10, 146, 7], { wasm: 2, native: undefined }),
  "fit-small-transformer": single("FT-Transformer", TRANSFORMER, "rtdl", [8, 86, 3], {
    wasm: 3,
    native: undefined,
  }),
  "fit-large-catboost": single("CatBoost", PLAIN, "catboost", [1, 5000, 7], LARGE),
  "fit-large-boosting": single("Boosting", BOOSTING, "scikit-learn", [1, 5000, 7], LARGE),
  "fit-large-mars": single("MARS", MARS, "earth", [3, 5000, 7], LARGE),
  "fit-large-svr": single("SVR", SVR, "scikit-learn", [1, 5000, 7], LARGE),

  // Both sides minimise the error on the rows that they are given, so that is the error compared.
  marquardt(bench) {
    const learner = { network: { hidden: 10, restarts: 1, epochs: 100, patience: 100, validationShare: 0 } };
    const tables = Array.from({ length: 10 }, (_, at) => simulate(100 * bench.seed + at, 142, 3));
    const fits = tables.map((table) => ({ learner, known: table, unknown: table }));
    const work = "Levenberg–Marquardt step, 3-10-1, 142 rows";
    return compare(bench, {
      work,
      peer: "SciPy",
      targets: { wasm: 2, native: undefined },
      fits,
      per: "iteration",
    });
  },

  // The sides draw their own starts and validation rows, which moves the error ratio of one round by 3 % or so.
  "protocol-bohme": protocol("Böhme protocol, ten times", "SciPy", (seed) =>
    Array.from({ length: 10 }, (_, round) =>
      BOHME.hidden.map((hidden, at) => {
        const [learner, own] = [
          { network: { hidden, restarts: 10, patience: 6 } },
          1000 * seed + 20 * round + at,
        ];
        return onNewTable(learner, own, BOHME.rows[at] ?? 0, BOHME.inputs[at] ?? 0);
      }),
    ).flat(),
  ),

  "protocol-psv": protocol("PSV protocol", "catboost, scikit-learn, earth", (seed) => {
    const table = simulate(seed, 146, 7);
    return Array.from({ length: 20 }, (_, at) => {
      const order = permutation(seed + Math.floor(at / 10), 146);
      return [PLAIN, BOOSTING, MARS].map((learner) =>
        split(learner, table, (row) => (order[row] ?? 0) % 10 !== at % 10),
      );
    }).flat();
  }),

  "protocol-soundness": protocol("Soundness protocol", "rtdl, scikit-learn", (seed) => {
    const table = simulate(seed, 108, 3);
    const [linear, ...curved] = [1, 2, 3].map((degree) => ({ polynomial: { degree } }));
    return Array.from({ length: 50 }, (_, at) => {
      const order = permutation(seed + at, 108);
      const learners = [TRANSFORMER, linear ?? {}, ...(at === 0 ? [...curved, SVR] : [])];
      return learners.map((learner) => split(learner, table, (row) => (order[row] ?? 0) >= 11));
    }).flat();
  }),
};
