// The same models in Stonegauge and in onnxruntime-web.

import { SCRATCH, readModel } from "../bench.js";
import { againstPeer, difference } from "../report.js";
import { race } from "../sides.js";
import { between, rootMeanSquare } from "../tables.js";
import { trained } from "./models.js";

/** @typedef {import("../bench.js").Bench} Bench */

const PEER = "onnxruntime-web";
const COLD_STARTS = 15;

/**
 * The root mean square difference as a share of the values' own. A row that we refuse has no value to compare.
 * @param {(number | null)[]} ours
 * @param {number[]} theirs
 */
export function differenceOf(ours, theirs) {
  const expected = theirs.filter((_, at) => ours[at] !== null);
  if (expected.length < 0.99 * theirs.length) throw new Error("Too many rows were refused for a fair time.");
  const size = rootMeanSquare(
    expected,
    expected.map(() => 0),
  );
  return difference(
    rootMeanSquare(
      ours.filter((value) => value !== null),
      expected,
    ) / size,
  );
}

/** @type {(bench: Bench, predictor: object, width: number, errors?: object) => Promise<string>} */
async function toOnnx(bench, predictor, width, errors) {
  const file = `${SCRATCH}/${Object.keys(predictor).join()}-${width}${errors ? "-range" : ""}.onnx`;
  await bench.python().ask({ prepare: { convert: { predictor, width, file, errors } }, run: 1 });
  return `/${file}`;
}

/** @param {import("./models.js").Kind} kind */
const predict = (kind) =>
  async function* (/** @type {Bench} */ bench) {
    const { label, file: model, names, samples } = trained(bench, kind);
    const { predictor, range } = model.model;
    const scoreFile = await toOnnx(bench, predictor, names.length);
    const rangeFile = await toOnnx(bench, predictor, names.length, range.errors);
    for (const count of [1, 100_000]) {
      const rows = between(bench.seed, samples, count);
      const [whole, columns, theirRange] = await race(
        [await bench.singleApi(), { model, names, rows: rows.slice(0, 1), explain: "none" }],
        [await bench.api(), { model, names, rows }],
        [await bench.onnx(), { file: rangeFile, rows }],
      );
      const [score, theirScore] = await race(
        [await bench.wasm(), { forward: { predictor, rows } }],
        [await bench.onnx(), { file: scoreFile, rows }],
      );
      const size = count === 1 ? "1 row" : "100,000 rows";
      /** @type {(work: string, where: string, ours: typeof score, theirs: typeof score) => import("../report.js").Line} */
      const line = (work, where, ours, theirs) =>
        againstPeer({
          work: `${work}, ${size}, ${label}`,
          where,
          ours: ours.time,
          peer: [PEER, theirs.time],
          target: 2,
          error: differenceOf(ours.values, theirs.values),
        });
      if (count === 1) yield line("Estimate and range", "`predict`", whole, theirRange);
      yield line("Estimate and range", "`predictColumns`", columns, theirRange);
      yield line("Estimate alone", "wasm", score, theirScore);
    }
  };

/** @type {import("../bench.js").Rows} */
export const predicting = {
  // Here many threads and processes share the work, so the time is that on the wall.
  async *cold(bench) {
    const values = { density: 2.6, absorption: 0.8, shore: 55, ucs: 95 };
    const file = await toOnnx(bench, readModel("models/bohme-m5.json").model.predictor, 4);
    const head = `<!doctype html><meta charset="utf-8"><script>
      let give; const first = new Promise((resolve) => (give = (value) => resolve({ value, time: performance.now() })));
      addEventListener("result", ({ detail }) => give(detail.estimate));
    </script>`;
    const typed = Object.entries(values).map((pair) => pair.join("="));
    const ours = `<script src="/pkg/widget.js"></script>
      <stone-gauge model="bohme-m5" values="${typed.join(";")}"></stone-gauge>`;
    const theirs = `<script type="module">
      import * as ort from "/benches/speed/node_modules/onnxruntime-web/dist/ort.wasm.bundle.min.mjs";
      ort.env.wasm.numThreads = 1;
      const session = await ort.InferenceSession.create("${file}");
      const x = new ort.Tensor(Float32Array.of(${Object.values(values).join()}), [1, 4]);
      give((await session.run({ x })).y.data[0]);
    </script>`;

    const best = { ours: { time: Infinity, value: NaN }, theirs: { time: Infinity, value: NaN } };
    for (let start = 0; start < COLD_STARTS; start++) {
      for (const side of /** @type {const} */ (["ours", "theirs"])) {
        const page = await bench.open(bench.write("cold.html", head + { ours, theirs }[side]));
        const first = /** @type {typeof best.ours} */ (await page.evaluate("first"));
        if (first.time < best[side].time) best[side] = first;
        await page.context().close();
      }
    }
    yield againstPeer({
      work: "Cold page to first result, M5",
      where: "element",
      ours: best.ours.time,
      peer: [PEER, best.theirs.time],
      target: 5,
      error: differenceOf([best.ours.value], [best.theirs.value]),
    });
  },
  "predict-network": predict("network"),
  "predict-catboost": predict("catboost"),
  "predict-boosting": predict("boosting"),
  "predict-transformer": predict("transformer"),
};
