/** Samples, and use by phone, keyboard and screen reader. */

import { expect } from "@playwright/test";
import type { Page } from "@playwright/test";
import { csvParse, dsvFormat } from "d3-dsv";
import {
  CALCULATORS,
  HEADLINE,
  SAMPLES,
  button,
  downloadBy,
  examples,
  headline,
  headlineOf,
  keep,
  kept,
  link,
  view,
} from "./field-support.ts";
import { INDEX, expectAccessible, expectNoSidewaysScroll, test } from "./support.ts";

const FILE = kept("samples-1.json");

const names = (page: Page) => page.locator(".kept .name b");
const outcome = (page: Page) => page.locator("sg-samples-view").getByRole("status");

async function importText(page: Page, text: string) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Import").click()]);
  await chooser.setFiles({ name: "samples.json", mimeType: "application/json", buffer: Buffer.from(text) });
}

test("US units convert the fields, keep the answer, and survive a reload", async ({ page }) => {
  await page.goto(`${INDEX}#${link("bohme")}`);
  await page.getByLabel("Units").selectOption("us");
  await page.reload();
  // 1 g/cm³ is 62.428 lb/ft³, 1 km/s is 3280.84 ft/s and 1 MPa is 145.038 psi.
  await expect(page.getByLabel("Dry density, lb/ft³")).toHaveValue("167.93");
  await expect(page.getByLabel("P-wave velocity, ft/s")).toHaveValue("21227");
  await expect(page.getByLabel("Compressive strength, psi")).toHaveValue("15911");
  await expect(headline(page)).toHaveText(HEADLINE);
});

test("samples are kept, compared, opened, deleted and brought back", async ({ page }) => {
  await page.goto(`${INDEX}#${link("bohme", { limit: "18" })}`);
  await keep(page, " ");
  await expect(page.getByText("Give the sample a name first")).toBeVisible();
  await keep(page, "North");
  await keep(page, "North");
  await page.getByLabel("Dry density").fill("2.5");
  await keep(page, "South");
  await page.getByRole("link", { name: "Compare or export" }).click();
  await page.reload();

  const row = (name: RegExp) => page.getByRole("row", { name }).getByRole("cell");
  await expect(page.getByRole("columnheader")).toHaveText(["South", "North"]);
  await expect(row(/^Result/).locator("b")).toHaveText([
    headlineOf("bohme", { ...SAMPLES.bohme, density: 2.5 }),
    HEADLINE,
  ]);
  await expect(row(/^Evidence/)).toHaveText([/published/, /published/]);
  await expect(row(/^Dry density/)).toHaveText(["2.5", "2.69"]);
  await page.getByLabel("Compare South").uncheck();
  await expect(page.getByRole("table")).toBeHidden();

  await button(page, "Delete North").click();
  await expect(names(page)).toHaveText(["South"]);
  await expect(button(page, /^Undo/)).toBeFocused();
  await page.keyboard.press("Enter");
  await page.getByRole("link", { name: "Open North" }).click();
  await expect(headline(page)).toHaveText(HEADLINE);
  await expect(page.getByLabel("Sample name")).toHaveValue("North");
  await button(page, "Clear").click();
  await expect(page.getByLabel("Sample name")).toHaveValue("");
});

test("in a long list, the comparison stays near and each deletion can be undone in place", async ({
  page,
}) => {
  const {
    samples: [first],
    ...file
  } = JSON.parse(FILE);
  const samples = Array.from({ length: 2000 }, (_, at) => ({
    ...first,
    id: `"${at}`,
    name: `S${at}`,
    kept: new Date(-at * 1000).toISOString(),
  }));
  await page.setViewportSize({ width: 360, height: 640 });
  await page.goto(`${INDEX}#samples`);
  await importText(page, JSON.stringify({ ...file, samples }));
  await expect(names(page)).toHaveCount(8);
  await expect(page.getByRole("listitem").first()).toContainText("straddles the limit");
  await button(page, "Show older (1992)").click();
  await expect(page.getByLabel("Compare S8", { exact: true })).toBeFocused();

  await button(page, "Delete S50").click();
  await button(page, "Delete S51").click();
  await expect(page.getByLabel("Compare S52", { exact: true })).toBeInViewport();
  await button(page, "Undo: bring back S50").click();
  const exported = JSON.parse((await downloadBy(page, "Export")).text).samples;
  expect(exported).toEqual(samples.filter(({ name }) => name !== "S51"));
  expect(csvParse((await downloadBy(page, "Save as CSV")).text)).toHaveLength(1999);
});

test("a file of format version 1 is imported once, and exported as it came", async ({ page }) => {
  await page.goto(`${INDEX}#samples`);
  await importText(page, FILE);
  await expect(names(page)).toHaveText(["=A1", "<b>x</b>", "007", "Çatalca;=1+1", "10/14", "3A-1"]);
  const item = (hasText: string) => page.getByRole("listitem").filter({ hasText });
  await expect(item("<b>x</b>")).toContainText(
    headlineOf("bohme", { density: "168 lb/ft3", ucs: "14500 psi" }),
  );
  await expect(item("<b>x</b>")).toContainText("the model has changed since");
  await expect(item("007")).toContainText("No answer");
  await expect(item("10/14")).toContainText(/\d+ to \d+.*illustrative/s);
  await expect(page.getByText("This model is not on this device")).toBeVisible();

  await importText(page, FILE.replace("2,69", "2,1"));
  await expect(outcome(page)).toHaveText("Imported 0 samples. Already here, and unchanged: 6.");
  expect((await downloadBy(page, "Export")).text).toBe(FILE);
  await importText(page, examples("field.md", "json")[0] ?? "");
  await expect(outcome(page)).toHaveText("Imported 1 sample.");
});

test("the CSV holds results with their grade, and no formula", async ({ page }) => {
  await page.goto(`${INDEX}#samples`);
  await importText(page, FILE);
  const text = (await downloadBy(page, "Save as CSV")).text.replace("\ufeff", "");
  const rows = csvParse(text);
  expect(rows.map(({ sample }) => sample)).toEqual(["'=A1", "<b>x</b>", "007", "Çatalca;'=1+1"]);
  expect(rows[0]).toMatchObject({ "density (g/cm³)": "2.69", "vp (km/s)": "6.47", evidence: "published" });
  expect(rows[0]?.result).toContain(headlineOf("bohme", { density: 2.69, vp: 6.47 }));
  for (const separator of [",", ";"]) {
    expect(
      dsvFormat(separator)
        .parseRows(text)
        .flat()
        .filter((cell) => /^\s*[=+@-]/.test(cell)),
    ).toEqual([]);
  }
});

test("a file that cannot be read whole adds nothing, and the cause is named", async ({ page }) => {
  await page.goto(`${INDEX}#samples`);
  for (const [text, cause] of [
    [FILE.replace('"version": 1', '"version": 2'), "newer Stonegauge"],
    [FILE.slice(0, 900), "cut short"],
    [FILE.replace('"168"', "{}"), "sample 2 in it is damaged"],
    ["null", "not a file of samples"],
    [FILE.replace("2026-05-04T09:36", "soon"), "sample 3 in it is damaged"],
    [" ".repeat(10_000_001), "limit of 10 MB"],
    [FILE.replace("[", `[${"{},".repeat(5000)}`), "limit of 5000 samples"],
  ] as const) {
    await importText(page, text);
    await expect(outcome(page)).toContainText(cause);
    await expect(names(page)).toHaveCount(0);
  }
});

test("a newer version's record is counted, and never overwritten", async ({ page }) => {
  const [key, record] = ["stonegauge.sample.kept-1", '{"version":2,"more":true}'];
  await page.goto(`${INDEX}#samples`);
  await page.evaluate(([key, record]) => localStorage.setItem(key, record), [key, record] as const);
  await importText(page, FILE);
  await expect(page.getByText(/left untouched: 1 sample that a newer Stonegauge/)).toBeVisible();
  await expect(names(page)).toHaveCount(5);
  expect(await page.evaluate((key) => localStorage.getItem(key), key)).toBe(record);
});

test("a sample is entered, announced, kept and found by keyboard alone, on a phone", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await page.goto(INDEX);
  const status = await page.getByRole("region", { name: "Result" }).getByRole("status").elementHandle();
  const tabTo = async (target: ReturnType<Page["locator"]>, key = "Tab") => {
    for (
      let presses = 0;
      presses < 40 && !(await target.evaluate((node) => node.matches(":focus")));
      presses++
    ) {
      await page.keyboard.press(key);
    }
    await expect(target).toBeFocused();
  };
  await tabTo(page.getByLabel("Dry density"));
  await page.keyboard.type("2.69");
  // A screen reader announces changes only within a region that was already there.
  await expect.poll(() => status?.textContent()).toContain(headlineOf("bohme", { density: 2.69 }));
  await tabTo(page.getByLabel("Sample name"));
  await page.keyboard.type("North\n");

  await tabTo(page.getByLabel("Dry density"), "Shift+Tab");
  const [result, field] = await Promise.all([
    page.locator(".result").boundingBox(),
    page.getByLabel("Dry density").boundingBox(),
  ]);
  expect(field?.y, "the answer does not cover the focused field").toBeGreaterThanOrEqual(
    (result?.y ?? 0) + (result?.height ?? 0),
  );

  await tabTo(button(page, /^Menu/), "Shift+Tab");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
  await expect(view(page, "Samples")).toBeHidden();
  await page.keyboard.press("Enter");
  await tabTo(view(page, "Samples"));
  await page.keyboard.press("Enter");
  await expect(button(page, /^Menu/)).toBeFocused();
  await tabTo(page.getByRole("link", { name: "Open North" }));
});

for (const [width, colorScheme] of [
  [360, "light"],
  [360, "dark"],
  [1280, "light"],
  [1280, "dark"],
] as const) {
  test(`the views fit ${width} px and meet WCAG 2.2 AA, in ${colorScheme}`, async ({ page }) => {
    const check = async () => {
      await expectNoSidewaysScroll(page);
      await expectAccessible(page);
    };
    await page.setViewportSize({ width, height: 640 });
    await page.emulateMedia({ colorScheme });
    for (const model of CALCULATORS) {
      await page.goto(`${INDEX}#${link(model, { limit: "18" })}`);
      await expect(headline(page)).toHaveText(headlineOf(model, SAMPLES[model]));
      await expect(page.locator(".result")).toBeInViewport({ ratio: 1 });
      await expect(page.locator("stone-gauge input").first()).toBeInViewport({ ratio: 1 });
      await check();
    }
    await page.goto(`${INDEX}#embed/${link("bohme")}`);
    await expect(page.getByLabel("Snippet")).toBeVisible();
    await check();
    await page.goto(`${INDEX}#samples`);
    await importText(page, FILE);
    await expect(page.getByRole("table")).toBeVisible();
    await check();
    if (width === 360) {
      await button(page, /^Menu/).click();
      await expect(view(page, "Embed")).toBeInViewport({ ratio: 1 });
      await check();
    }
  });
}
