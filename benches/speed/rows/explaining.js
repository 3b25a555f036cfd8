// Interventional Shapley values of the same predictors, against the same background.

import { readModel } from "../bench.js";
import { againstPeer } from "../report.js";
import { race } from "../sides.js";
import { between } from "../tables.js";
import { trained } from "./models.js";
import { differenceOf } from "./predicting.js";

const BACKGROUND_ROWS = 100;

/**
 * @param {import("../bench.js").Bench} bench
 * @param {{ label: string, peer: string, predictor: object, samples: number[][], count: number }} contest
 */
async function* compare(bench, { label, peer, predictor, samples, count }) {
  // shap compares in float32, so a round value that lies exactly on a threshold could go the other way there.
  const offRound = (/** @type {number[]} */ row) => row.map((value) => value * (1 + 1e-6));
  const background = between(bench.seed, samples, BACKGROUND_ROWS + count).map(offRound);
  const job = { explain: { predictor, rows: background.splice(0, count), background } };
  const [ours, theirs] = await race([await bench.wasm(), job], [bench.python(), job]);
  yield againstPeer({
    work: `SHAP for a row, ${label}`,
    where: "wasm",
    ours: ours.time / count,
    peer: [peer, theirs.time / count],
    target: 2,
    error: differenceOf(ours.values, theirs.values),
  });
}

/** @param {import("./models.js").Kind} kind */
const byTree = (kind) => (/** @type {import("../bench.js").Bench} */ bench) => {
  const { label, file, samples } = trained(bench, kind);
  return compare(bench, { label, peer: "shap, trees", predictor: file.model.predictor, samples, count: 20 });
};

/** @type {import("../bench.js").Rows} */
export const explaining = {
  "shap-network"(bench) {
    const { predictor, background } = readModel("models/bohme-m5.json").model;
    return compare(bench, {
      label: "M5",
      peer: "shap, exact",
      predictor,
      samples: background.rows,
      count: 200,
    });
  },
  "shap-catboost": byTree("catboost"),
  "shap-boosting": byTree("boosting"),
};
