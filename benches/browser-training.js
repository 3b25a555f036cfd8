// Times the recommended route in Chromium, from the press of the button to the finished calculator.
//   node benches/browser-training.js [RUNS]
// The table is Friedman's first function with noise: 150 rows of 7 inputs. The page is told that it has two cores.

import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";

const [ROWS, INPUTS, CORES, LIMIT_SECONDS] = [150, 7, 2, 10];

let state = 1;
const draw = () => (state = (state * 48271) % 2147483647) / 2147483647;
const rows = Array.from({ length: ROWS }, () => {
  const x = Array.from({ length: INPUTS }, draw);
  const y = 10 * Math.sin(Math.PI * x[0] * x[1]) + 20 * (x[2] - 0.5) ** 2 + 10 * x[3] + 5 * x[4] + 3 * draw();
  return [...x, y].map((value) => value.toFixed(4)).join();
});
const csv = ["a,b,c,d,e,f,g,y", ...rows].join("\n");

const executablePath =
  process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
const times = [];
for (let run = 0; run < Number(process.argv[2] ?? 5); run++) {
  const page = await browser.newPage();
  await page.addInitScript(`Object.defineProperty(navigator, "hardwareConcurrency", { value: ${CORES} })`);
  await page.goto(`${pathToFileURL("index.html").href}#train`);
  await page
    .locator(".drop-zone input")
    .setInputFiles({ name: "table.csv", mimeType: "", buffer: Buffer.from(csv) });
  await page.getByText(`${ROWS} complete samples`).waitFor();
  const start = performance.now();
  await page.getByRole("button", { name: "Train and test" }).click();
  await page.getByRole("button", { name: "Open the calculator" }).waitFor({ timeout: 300_000 });
  times.push((performance.now() - start) / 1000);
  await page.close();
}
await browser.close();

const median = times.sort((a, b) => a - b)[times.length >> 1];
console.log(`Median ${median.toFixed(1)} s, of ${times.map((time) => time.toFixed(1)).join(", ")}.`);
process.exitCode = median < LIMIT_SECONDS ? 0 : 1;
