// What people wait for in the page and the element.

import { quantile } from "d3-array";
import { duration, feature, growth } from "../report.js";
import { pageClock } from "../sides.js";
import { csv, simulate, trainingCsv } from "../tables.js";
import { CALCULATORS, samplesFor } from "./models.js";

/**
 * @typedef {import("../bench.js").Bench} Bench
 * @typedef {import("@playwright/test").Page} Page
 */

const KEYSTROKES = 60;
const FILE_ROWS = [1000, 10_000];

/** @param {Page} page */
const painted = (page) =>
  page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))");

/**
 * The page's route to a sample with every input given, and the name of its last input.
 * @param {Bench} bench
 * @param {string} id
 */
function filledIn(bench, id) {
  const {
    names,
    rows: [row = []],
  } = samplesFor(bench, id, 1);
  return {
    route: `${id}?${names.map((name, at) => `${name}=${row[at]?.toFixed(3)}`).join("&")}`,
    last: names.at(-1),
  };
}

/**
 * Times steps by the CPU time of the page's process, which includes its workers.
 * @param {Page} page
 */
async function stopwatch(page) {
  const clock = await pageClock(page, "ProcessTime");
  return async (/** @type {() => Promise<unknown>} */ step) => {
    const start = await clock();
    await step();
    await painted(page);
    return (await clock()) - start;
  };
}

/** @type {import("../bench.js").Rows} */
export const pages = {
  async *keystroke(bench) {
    for (const id of CALCULATORS) {
      for (const { rate, limit } of [
        { rate: 1, limit: 16 },
        { rate: 4, limit: 50 },
      ]) {
        const { route, last } = filledIn(bench, id);
        const page = await bench.open(`index.html#${route}`);
        await page.locator(`stone-gauge input[name="${last}"]`).press("End");
        await page.evaluate(
          `explained = 0; addEventListener("result", ({ detail }) => (explained += detail.contributions.length > 0))`,
        );
        const [clock, session] = [
          await pageClock(page, "TaskDuration"),
          await page.context().newCDPSession(page),
        ];
        await session.send("Emulation.setCPUThrottlingRate", { rate });
        const times = [];
        for (let stroke = 0; stroke < KEYSTROKES; stroke++) {
          const start = await clock();
          await page.keyboard.press(stroke % 2 ? "Backspace" : String(1 + (stroke % 9)));
          await painted(page);
          times.push((await clock()) - start);
        }
        if ((await page.evaluate("explained")) !== KEYSTROKES)
          throw new Error(`A keystroke in ${id} gave no result.`);
        await page.context().close();
        const time = quantile(times, 0.95) ?? NaN;
        const work = `Keystroke to result, \`${id}\`${rate > 1 ? `, CPU slowed ${rate}×` : ""}`;
        yield feature(work, "element, in the page", duration(time), [`${limit} ms`, time <= limit]);
      }
    }
  },

  async *"page-files"(bench) {
    /** @type {Record<string, [number, number][]>} */
    const steps = {};
    for (const count of FILE_ROWS) {
      const page = await bench.open("index.html#files/psv");
      const { names, rows } = samplesFor(bench, "psv", count);
      const file = bench.write("samples.csv", csv(names, rows));
      const [time, chooser] = [await stopwatch(page), page.locator("input[type=file]")];
      const button = (/** @type {string} */ name) => page.getByRole("button", { name });
      const save = (/** @type {string} */ name) =>
        Promise.all([page.waitForEvent("download"), button(name).click()]);
      await chooser.waitFor({ state: "attached" });
      const work = {
        "Read a CSV file, answer and draw its charts, `psv`": async () => {
          await chooser.setInputFiles(file);
          await page.getByRole("button", { name: /^Answer \d/ }).click();
          await button("Export to CSV").waitFor();
          await page.locator("sg-batch-plots svg").first().waitFor();
        },
        "Export to CSV with SHAP, `psv`": () => save("Export to CSV"),
        "Export to xlsx with SHAP, `psv`": () => save("Export to Excel"),
      };
      for (const [name, step] of Object.entries(work)) (steps[name] ??= []).push([count, await time(step)]);
      await page.context().close();
    }
    for (const [name, sizes] of Object.entries(steps)) yield growth(name, "page", sizes);
  },

  async *"page-train"(bench) {
    /** @type {[number, number][]} */
    const sizes = [];
    for (const rows of [100, 1000]) {
      const page = await bench.open("index.html#train");
      const file = bench.write("training.csv", trainingCsv(simulate(bench.seed, rows, 7)));
      await page.locator("sg-train-view input[type=file]").first().setInputFiles(file);
      await page.getByLabel("Predict", { exact: true }).selectOption("y");
      const [time, start] = [await stopwatch(page), page.getByRole("button", { name: "Train and test" })];
      const saving = page.getByRole("button", { name: "Save model file" });
      sizes.push([rows, await time(() => start.click().then(() => saving.waitFor()))]);
      await page.context().close();
    }
    yield growth("Validate and train `auto` and draw the report, 7 inputs", "page", sizes);
  },

  async *"page-lessons"(bench) {
    for (const id of CALCULATORS) {
      const page = await bench.open(`index.html#how/${filledIn(bench, id).route}`);
      const settled = () => page.locator('[aria-label="Lesson"][aria-busy="false"]').waitFor();
      await settled();
      const time = await stopwatch(page);
      const times = [];
      for (const chapter of await page.getByRole("group", { name: "Chapters" }).getByRole("button").all()) {
        times.push(await time(() => chapter.click().then(settled)));
      }
      await page.context().close();
      yield feature(
        `Draw the slowest chapter of How it works, \`${id}\``,
        "page",
        duration(Math.max(...times)),
      );
    }
  },
};
