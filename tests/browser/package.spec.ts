/** The npm package, installed outside the checkout on a PATH without Rust. */

import { execFileSync } from "node:child_process";
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  readdirSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { HEADLINE, SAMPLES, element, examples, headline } from "./field-support.ts";
import { product, test } from "./host.ts";

test.describe.configure({ mode: "default" });

const [EXAMPLE = ""] = examples("embedding.md", "js");

let work: string;
let packed: string;

function run(cwd: string, command: string, ...words: string[]): string {
  const env = { HOME: work, PATH: path.join(work, "bin") };
  return execFileSync(command, words, { cwd, env, encoding: "utf8", stdio: "pipe" });
}

/** Runs a development tool of the checkout. */
const tool = (cwd: string, name: string, ...words: string[]) =>
  run(cwd, "node", path.resolve("node_modules/.bin", name), ...words);

function project(name: string, source: string): string {
  const folder = path.join(work, name);
  mkdirSync(folder);
  writeFileSync(path.join(folder, "package.json"), '{ "type": "module" }');
  writeFileSync(path.join(folder, "example.js"), EXAMPLE);
  run(folder, "npm", "install", "--offline", "--no-audit", source);
  return folder;
}

function expectExampleToRun(folder: string) {
  const [answer, refusal] = run(folder, "node", "example.js").split("\n");
  expect(answer).toBe(`${HEADLINE} cm³/50 cm² published straddles`);
  expect(refusal).toMatch(/^refused Dry density/);
}

test.beforeAll(() => {
  work = mkdtempSync(path.join(tmpdir(), "stonegauge-"));
  mkdirSync(path.join(work, "bin"));
  // The last four are what git's own scripts call.
  for (const name of ["node", "npm", "git", "sh", "sed", "basename", "uname"]) {
    symlinkSync(execFileSync("which", [name], { encoding: "utf8" }).trim(), path.join(work, "bin", name));
  }
  const tarball = run(".", "npm", "pack", "--silent", "--pack-destination", work).trim();
  packed = project("packed", path.join(work, tarball));
});

test.afterAll(() => rmSync(work, { recursive: true }));

test("from npm pack, the manual's example runs in Node, and nothing else is installed", () => {
  expectExampleToRun(packed);
  expect(readdirSync(path.join(packed, "node_modules")).filter((name) => name[0] !== ".")).toEqual([
    "stonegauge",
  ]);
});

test("from a git URL, it runs too", () => {
  const repository = path.join(work, "repository");
  const tracked = run(".", "git", "-c", "safe.directory=*", "ls-files", "-z").split("\0").filter(Boolean);
  for (const name of [...tracked, "pkg"]) cpSync(name, path.join(repository, name), { recursive: true });
  run(repository, "git", "init");
  run(repository, "git", "add", ".");
  run(repository, "git", "-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-m", "Copy");
  expectExampleToRun(project("cloned", `git+${pathToFileURL(repository).href}`));
});

test("its types accept right use and reject wrong use", () => {
  const typed = `${EXAMPLE}
    import "stonegauge/widget";
    import type { Answer } from "stonegauge";
    const widget = document.createElement("stone-gauge");
    widget.model = gauge.model("psv");
    widget.addEventListener("result", (event) => event.detail satisfies Answer);
    (await Stonegauge.load()).predict("psv", {}).estimate?.toFixed(1);
    // @ts-expect-error: there is no such system of units
    widget.units = "imperial";
    // @ts-expect-error: a refused result has no estimate
    result.estimate.toFixed(1);`;
  writeFileSync(path.join(packed, "typed.ts"), typed);
  expect(
    tool(packed, "tsc", "--strict", "--noEmit", "--module", "nodenext", "--target", "es2022", "typed.ts"),
  ).toBe("");
});

test("a Vite project builds with the API and the element", async ({ page, host, complaints }) => {
  const main = `import "stonegauge/widget";
    import { load } from "stonegauge";
    load().then((gauge) => (document.title = gauge.predict("bohme", ${JSON.stringify(SAMPLES.bohme)}).shown.headline));`;
  writeFileSync(path.join(packed, "main.js"), main);
  writeFileSync(
    path.join(packed, "index.html"),
    `<link rel="icon" href="data:,"><script type="module" src="main.js"></script>${element()}`,
  );
  tool(packed, "vite", "build", "--base", "./", "--assetsDir", ".");
  const built = path.join(packed, "dist");
  host.files = new Map(readdirSync(built).map((name) => [name, readFileSync(path.join(built, name))]));
  await page.goto(host.url);
  await expect(headline(page)).toHaveText(HEADLINE);
  await expect(page).toHaveTitle(HEADLINE);
  expect(complaints).toEqual([]);
});

test("a plain script tag works from disk, and the installed folder can be hosted", async ({ page, host }) => {
  const file = path.join(packed, "plain.html");
  writeFileSync(file, `<script src="node_modules/stonegauge/pkg/widget.js"></script>${element()}`);
  await page.goto(pathToFileURL(file).href);
  await expect(headline(page)).toHaveText(HEADLINE);
  await expect(page.locator(".answer .unit")).toHaveText("cm³/50 cm²");

  host.files = product(path.join(packed, "node_modules/stonegauge"));
  await page.goto(host.url);
  await expect(page.getByText("Ready to work offline")).toBeVisible();
});
