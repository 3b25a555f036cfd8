/** Firefox as installed, driven by WebDriver BiDi. Playwright can drive only a build of its own. */

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { launch } from "puppeteer-core";
import type { Browser, Page } from "puppeteer-core";
import {
  CALCULATORS,
  SAMPLES,
  SCRIPT,
  downloadBy,
  element,
  headlineOf,
  link,
  pageCount,
} from "./field-support.ts";
import { test } from "./host.ts";
import { INDEX } from "./support.ts";

test.describe.configure({ mode: "default" });

let firefox: Browser;
let tab: Page;

test.beforeAll(async () => {
  const executablePath =
    process.env.FIREFOX ?? execFileSync("which", ["firefox-esr"], { encoding: "utf8" }).trim();
  firefox = await launch({ browser: "firefox", executablePath, timeout: 100_000 });
  tab = await firefox.newPage();
});

test.afterAll(() => firefox.close());

const textOf = (selector: string) => async () =>
  (await tab.$(selector))?.evaluate((node) => node.textContent);

async function expectCalculatorsToRun(address: string) {
  for (const model of CALCULATORS) {
    await tab.goto("about:blank");
    await tab.goto(`${address}#${model}`);
    // Pages on disk share their storage, so the form may hold what another test typed.
    await (await tab.waitForSelector("stone-gauge >>> .tools button"))?.click();
    for (const [name, text] of Object.entries(SAMPLES[model])) {
      await (await tab.waitForSelector(`stone-gauge >>> input[name="${name}"]`))?.type(text);
    }
    await expect.poll(textOf("stone-gauge >>> .headline")).toBe(headlineOf(model, SAMPLES[model]));
    expect(await tab.$eval("stone-gauge >>> .gauge", (gauge) => getComputedStyle(gauge).display)).toBe(
      "grid",
    );
  }
}

test("the three calculators run from file://", () => expectCalculatorsToRun(INDEX));

test("they run from the downloaded file, which keeps a sample and prints one page", async ({ page }) => {
  await page.goto(INDEX);
  const file = test.info().outputPath("mailed.html");
  writeFileSync(file, (await downloadBy(page, "Download for offline use")).text);
  await expectCalculatorsToRun(pathToFileURL(file).href);

  await tab.goto("about:blank");
  await tab.goto(`${pathToFileURL(file).href}#${link("psv")}`);
  await (await tab.waitForSelector("sg-keep-form input"))?.type("North\n");
  await expect.poll(textOf("sg-keep-form p")).toContain("kept on this device");
  const pdf = await tab.pdf({ format: "letter", path: test.info().outputPath("record.pdf") });
  expect(await pageCount(pdf)).toBe(1);
});

test("a policy that forbids wasm is recognised from Firefox's wording too", async ({ host }) => {
  host.headers = { "content-security-policy": "script-src 'self'" };
  host.files.set("portal.html", SCRIPT + element());
  await tab.goto(`${host.url}portal.html`);
  await expect.poll(textOf("stone-gauge >>> [role=alert]")).toContain("Add 'wasm-unsafe-eval'");
});
