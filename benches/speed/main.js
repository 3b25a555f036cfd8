// Runs the chosen rows and prints each line as it is measured. Start it with ./run.

import os from "node:os";
import { parseArgs } from "node:util";
import { openBench } from "./bench.js";
import { markdown, rewrite } from "./report.js";
import { explaining } from "./rows/explaining.js";
import { features } from "./rows/features.js";
import { fitting } from "./rows/fitting.js";
import { pages } from "./rows/pages.js";
import { predicting } from "./rows/predicting.js";

const ROWS = Object.entries({ ...predicting, ...explaining, ...fitting, ...pages, ...features });

const USAGE = `benches/speed/run [ROW ...] [--write] [--python FILE] [--seed N] [--no-build]

  ROW         Run only the rows whose names start like this
  --write     Put the results in docs/performance.md
  --python    A Python that has the peers. Without it, they are installed in build/speed
  --seed      Of the simulated tables (default 1)
  --no-build  Use the programs that were last built

Exits with status 1 if a target is missed. The rows are ${ROWS.map(([name]) => name).join(", ")}.`;

const { values: options, positionals: starts } = parseArgs({
  allowPositionals: true,
  options: {
    write: { type: "boolean" },
    python: { type: "string" },
    seed: { type: "string", default: "1" },
    "no-build": { type: "boolean" },
    help: { type: "boolean" },
  },
});
const unknown = starts.some((start) => !ROWS.some(([name]) => name.startsWith(start)));
if (options.help || unknown || !/^\d+$/.test(options.seed)) {
  console.log(USAGE);
  process.exit(options.help ? 0 : 2);
}

const bench = openBench({ seed: Number(options.seed), python: options.python, build: !options["no-build"] });
const lines = [];
const loads = [];
try {
  for (const [name, measure] of ROWS) {
    if (starts.length && !starts.some((start) => name.startsWith(start))) continue;
    for await (const line of measure(bench)) {
      console.log(markdown(line.cells));
      lines.push(line);
      loads.push(os.loadavg()[0] ?? 0);
    }
  }
  if (options.write) {
    const machine =
      `Measured on ${os.cpus().length} cores of an ${os.machine()} ${os.cpus()[0]?.model.trim()} under ${os.type()}, ` +
      `in Chromium ${(await bench.browser()).version()}, with seed ${options.seed}.\n` +
      `The load average, of which the benchmark makes about 1, was ${Math.min(...loads).toFixed(1)} to ${Math.max(...loads).toFixed(1)}.`;
    rewrite("docs/performance.md", lines, machine);
  }
} finally {
  await bench.close();
}
process.exitCode = Number(lines.some(({ met }) => !met));
