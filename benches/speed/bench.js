// Builds, installs and starts what the rows need, each when it is first asked for.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createReadStream, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { chromium } from "@playwright/test";
import { ONE_THREAD, inPage, program } from "./sides.js";

export const SCRATCH = "build/speed";
const RELEASE = path.join(process.env.CARGO_TARGET_DIR ?? "target", "release");

/** @type {Record<string, string>} */
const TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** @type {(command: string, ...parameters: string[]) => void} */
const run = (command, ...parameters) => void execFileSync(command, parameters, { stdio: ["ignore", 2, 2] });

/**
 * @template T
 * @param {() => T} make
 */
function lazy(make) {
  /** @type {[T] | undefined} */
  let made;
  return () => (made ??= [make()])[0];
}

function ownPython() {
  const [python, installed] = [`${SCRATCH}/venv/bin/python`, `${SCRATCH}/venv/installed`];
  if (!existsSync(installed)) {
    run("python3", "-m", "venv", `${SCRATCH}/venv`);
    run(python, "-m", "pip", "install", "--quiet", "-r", "benches/speed/requirements.txt");
    writeFileSync(installed, "");
  }
  return python;
}

/** Serves the project's folder to this machine alone. */
async function serve() {
  const server = createServer((request, response) => {
    const file = "." + new URL(request.url ?? "", "http://localhost").pathname;
    response.setHeader("Content-Type", TYPES[path.extname(file)] ?? "application/octet-stream");
    createReadStream(file)
      .on("error", () => response.writeHead(404).end())
      .pipe(response);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`;
}

/** @param {{ seed: number, python?: string, build: boolean }} options */
export function openBench({ seed, python, build }) {
  mkdirSync(SCRATCH, { recursive: true });
  /** @type {(() => unknown)[]} */
  const closers = [];
  /** @type {<T extends { close: () => unknown }>(thing: T) => T} */
  const kept = (thing) => (closers.unshift(() => thing.close()), thing);
  const builder = (/** @type {string} */ line) => lazy(() => build && run("sh", "-c", line));
  const buildNative = builder("cargo build --quiet --locked --release --bin stonegauge --example speed");
  const buildWasm = builder("scripts/build-wasm speed");

  const address = lazy(serve);
  const browser = lazy(async () => {
    const executablePath =
      process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
    return kept(await chromium.launch({ executablePath }));
  });
  /** @type {(name: string, content: string) => string} */
  const write = (name, content) => (writeFileSync(`${SCRATCH}/${name}`, content), `${SCRATCH}/${name}`);

  /** A page with nothing cached. */
  async function open(file = write("blank.html", "<!doctype html>")) {
    const page = await (await (await browser()).newContext({ serviceWorkers: "block" })).newPage();
    page.setDefaultTimeout(300_000);
    await page.goto(`${await address()}/${file}`);
    return page;
  }
  const freshWasm = async () => (buildWasm(), inPage(await open(), "core"));
  const freshApi = async () => inPage(await open(), "api");

  return {
    seed,
    open,
    write,
    browser,
    freshWasm,
    freshApi,
    wasm: lazy(freshWasm),
    api: lazy(freshApi),
    singleApi: lazy(freshApi),
    onnx: lazy(async () => inPage(await open(), "onnx")),
    native: lazy(() => (buildNative(), kept(program(`${RELEASE}/examples/speed`)))),
    python: lazy(() => kept(program(python ?? ownPython(), "benches/speed/peers/serve.py"))),
    earth: lazy(() => kept(program("Rscript", "benches/speed/peers/earth.R"))),

    /** Runs the command line on one thread, and gives its CPU time. Refusing some rows is no failure. */
    command(/** @type {string[]} */ ...parameters) {
      buildNative();
      const script = `TIMEFORMAT='%U %S'; time "$@" >/dev/null 2>${SCRATCH}/log; [ $? -le 1 ] || { cat ${SCRATCH}/log; exit 1; }`;
      const command = ["-c", `{ ${script}; } 2>&1`, "bash", `${RELEASE}/stonegauge`, ...parameters];
      const times = execFileSync("bash", command, { env: { ...ONE_THREAD, LC_ALL: "C" }, encoding: "utf8" });
      return times.split(" ").reduce((sum, seconds) => sum + 1000 * Number(seconds), 0);
    },

    async close() {
      for (const close of closers) await close();
    },
  };
}

/** @param {string} file */
export const readModel = (file) => JSON.parse(readFileSync(file, "utf8"));

/**
 * @typedef {ReturnType<typeof openBench>} Bench
 * @typedef {Record<string, (bench: Bench) => AsyncGenerator<import("./report.js").Line>>} Rows
 */
