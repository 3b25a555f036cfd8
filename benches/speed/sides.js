// The sides of a contest: programs and pages that take the requests of ours.rs, each with a clock of its CPU time.

import { spawn } from "node:child_process";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { createInterface } from "node:readline";

/**
 * @typedef {{ values: number[], iterations?: number, memory?: number }} Outcome
 * @typedef {object} Side
 * @property {(request: object) => Promise<Outcome>} ask
 * @property {() => Promise<number>} clock In milliseconds.
 * @property {() => unknown} close
 */

export const ONE_THREAD = {
  ...process.env,
  OMP_NUM_THREADS: "1",
  OPENBLAS_NUM_THREADS: "1",
  MKL_NUM_THREADS: "1",
  NUMBA_NUM_THREADS: "1",
  RAYON_NUM_THREADS: "1",
};

/** @param {string} reply */
function outcome(reply) {
  const { Ok, Err } = JSON.parse(reply);
  if (Err) throw new Error(Err);
  return /** @type {Outcome} */ (Ok);
}

/**
 * The time that a process's threads have run. Outside Linux, the time on the wall.
 * @param {number | undefined} pid
 */
function cpuTime(pid) {
  const tasks = `/proc/${pid}/task`;
  if (!existsSync(tasks)) return performance.now();
  const nanoseconds = (/** @type {string} */ task) =>
    parseInt(readFileSync(`${tasks}/${task}/schedstat`, "utf8"));
  return readdirSync(tasks).reduce((sum, task) => sum + nanoseconds(task) / 1e6, 0);
}

/**
 * @param {string} command
 * @param {string[]} parameters
 * @returns {Side}
 */
export function program(command, ...parameters) {
  const child = spawn(command, parameters, { env: ONE_THREAD, stdio: ["pipe", "pipe", "inherit"] });
  const replies = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return {
    async ask(request) {
      child.stdin.write(JSON.stringify(request) + "\n");
      const { value, done } = await replies.next();
      if (done) throw new Error(`${command} stopped.`);
      return outcome(value);
    },
    async clock() {
      // A thread's time is brought up to date when it goes to sleep, just after its reply.
      await new Promise((resolve) => setTimeout(resolve, 5));
      return cpuTime(child.pid);
    },
    close: () => child.stdin.end(),
  };
}

/**
 * A clock of a page's CPU time. `TaskDuration` is its main thread's scripts, styles, layout and paint, and
 * `ThreadTime` adds what the driver runs there. `ProcessTime` adds the page's workers.
 * @param {import("@playwright/test").Page} page
 * @param {"TaskDuration" | "ThreadTime" | "ProcessTime"} metric
 */
export async function pageClock(page, metric) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  return async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return 1000 * (metrics.find(({ name }) => name === metric)?.value ?? NaN);
  };
}

/**
 * @param {import("@playwright/test").Page} page
 * @param {"core" | "api" | "onnx"} name One of the sides in page.js.
 * @returns {Promise<Side>}
 */
export async function inPage(page, name) {
  const reply = await page.evaluateHandle(
    `import("/benches/speed/page.js").then((sides) => sides.${name}())`,
  );
  return {
    ask: async (request) =>
      outcome(await reply.evaluate((reply, text) => reply(text), JSON.stringify(request))),
    clock: await pageClock(page, "ThreadTime"),
    close: () => page.context().close(),
  };
}

const ROUNDS = 5;
/** A short job is repeated to last about this long. */
const SAMPLE_MS = 100;
/** A side takes no further round after this. */
const ENOUGH_MS = 2500;

/**
 * Runs each side's job in turn, round after round, and gives each one's least time.
 * @template {[Side, object][]} T
 * @param {[...T]} entries
 */
export async function race(...entries) {
  const runners = entries.map(([side, job]) => ({ side, job, least: Infinity, spent: 0 }));
  for (const { side, job } of runners) await side.ask({ prepare: job });
  for (let round = 0; round < ROUNDS; round++) {
    for (const runner of runners.filter(({ spent }) => spent < ENOUGH_MS)) {
      const times = Math.max(1, Math.round(SAMPLE_MS / runner.least));
      const start = await runner.side.clock();
      await runner.side.ask({ run: times });
      const taken = (await runner.side.clock()) - start;
      runner.least = Math.min(runner.least, taken / times);
      runner.spent += taken;
    }
  }
  const results = runners.map(async ({ side, least }) => ({
    ...(await side.ask({ result: {} })),
    time: least,
  }));
  return /** @type {{ [K in keyof T]: Outcome & { time: number } }} */ (await Promise.all(results));
}
