// The JavaScript API, the command line and training, small and large.

import { SCRATCH } from "../bench.js";
import { duration, feature, growth, short } from "../report.js";
import { race } from "../sides.js";
import { between, csv, simulate, trainingCsv } from "../tables.js";
import { CALCULATORS, samplesFor, trained } from "./models.js";

const TRAINING_ROWS = [1000, 10_000];
const TRAINING_INPUTS = 12;
const MAX_MEGABYTES = 512;

const megabytes = (bytes = NaN) => bytes / 2 ** 20;

/** @type {import("../bench.js").Rows} */
export const features = {
  async *api(bench) {
    for (const model of CALCULATORS) {
      const [explained] = await race([
        await bench.api(),
        { model, ...samplesFor(bench, model, 50), explain: "features" },
      ]);
      yield feature(`\`predict\` with SHAP, \`${model}\``, "JavaScript API", duration(explained.time / 50));

      /** @type {[number, number][]} */
      const sizes = [];
      const [side, memories] = [await bench.freshApi(), new Set()];
      for (const count of [10_000, 100_000]) {
        const [{ time, memory }] = await race([side, { model, ...samplesFor(bench, model, count) }]);
        sizes.push([count, time]);
        memories.add(`${short(megabytes(memory))} MB`);
      }
      await side.close();
      yield growth(`\`predictColumns\`, \`${model}\``, "JavaScript API", sizes);
      const work = `Wasm memory from 10,000 to 100,000 predictions, \`${model}\``;
      yield feature(work, "JavaScript API", [...memories].join(", then "), ["flat", memories.size === 1]);
    }
  },

  async *"api-own"(bench) {
    for (const inputs of [7, TRAINING_INPUTS]) {
      const { file: model, names, samples } = trained(bench, "auto", inputs);
      const job = { model, names, rows: between(bench.seed, samples, 5), explain: "features" };
      const [{ time }] = await race([await bench.api(), job]);
      yield feature(
        `\`predict\` with SHAP, \`auto\` on ${inputs} inputs`,
        "JavaScript API",
        duration(time / 5),
      );
    }
  },

  async *"command-predict"(bench) {
    yield feature(
      "Start and answer one sample",
      "command line",
      duration(bench.command("predict", "bohme", "ucs=110")),
    );
    /** @type {(work: string, id: string, counts: number[], options: (file: string) => string[]) => import("../report.js").Line} */
    const predict = (work, id, counts, options) => {
      const timed = (/** @type {number} */ count) => {
        const { names, rows } = samplesFor(bench, id, count);
        const file = bench.write("samples.csv", csv(names, rows));
        return bench.command("predict", id, "--decimal", "point", ...options(file));
      };
      return growth(
        `${work}, \`${id}\``,
        "command line",
        counts.map((count) => [count, timed(count)]),
      );
    };
    const to = (/** @type {string} */ extension) => ["--output", `${SCRATCH}/results.${extension}`];
    for (const format of ["csv", "xlsx", "json"]) {
      yield predict(`CSV to ${format}`, "psv", [10_000, 100_000], (file) => [
        "--input",
        file,
        "--no-contributions",
        ...to(format),
      ]);
    }
    yield predict("xlsx to csv", "soundness", [5000, 50_000], (file) => {
      bench.command(
        "predict",
        "soundness",
        "--decimal",
        "point",
        "--input",
        file,
        "--no-contributions",
        ...to("xlsx"),
      );
      return ["--input", `${SCRATCH}/results.xlsx`, "--no-contributions", ...to("csv")];
    });
    for (const id of CALCULATORS) {
      yield predict("CSV to csv with SHAP", id, [500, 5000], (file) => ["--input", file, ...to("csv")]);
    }
  },

  async *"command-train"(bench) {
    for (const learner of ["catboost", "gp", "auto"]) {
      const timed = (/** @type {number} */ rows) => {
        const input = bench.write("training.csv", trainingCsv(simulate(bench.seed, rows, TRAINING_INPUTS)));
        const reading = ["--input", input, "--decimal", "point", "--target", "y"];
        return bench.command(
          "train",
          ...reading,
          "--learner",
          learner,
          "--output",
          `${SCRATCH}/trained.json`,
        );
      };
      const work = `Validate and train \`${learner}\`, ${TRAINING_INPUTS} inputs`;
      yield growth(
        work,
        "command line",
        TRAINING_ROWS.map((rows) => [rows, timed(rows)]),
      );
    }
  },

  async *memory(bench) {
    for (const learner of ["gp", "auto"]) {
      const table = simulate(bench.seed, 10_000, TRAINING_INPUTS);
      const job = {
        train: { learner: { [learner]: {} }, ...table, heldOut: table.features.slice(0, 1), seed: 0 },
      };
      const side = await bench.freshWasm();
      const [{ time, memory }] = await race([side, job]);
      await side.close();
      const [work, size] = [
        `Validate and train \`${learner}\`, 10,000 × ${TRAINING_INPUTS}`,
        megabytes(memory),
      ];
      yield feature(work, "wasm", `${duration(time)}, ${short(size)} MB`, [
        `${MAX_MEGABYTES} MB`,
        size <= MAX_MEGABYTES,
      ]);
    }
  },
};
