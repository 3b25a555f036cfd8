import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { expect } from "@playwright/test";
import { INDEX, expectAccessible, expectNoSidewaysScroll, test } from "./support.ts";

const ANDESITE = "density=2.3&absorption=3.5&shore=55&vp=3.9&ucs=70";
const SAMPLES = {
  bohme: ANDESITE,
  psv: "SiO2=52.68&Al2O3=15.45&Fe2O3=10.83&TiO2=1.06&CaO=10.86&MgO=6.37&Na2O=2.2&K2O=0.626&MnO=0.167&P2O5=0.14",
  soundness: "density=2.7&absorption=0.46&la=18.88",
};

const lesson = (page: Page) => page.getByRole("region", { name: "Lesson" });
const figure = (page: Page) => lesson(page).locator(".figure");
const chapters = (page: Page) => page.getByRole("group", { name: "Chapters" }).getByRole("button");
const field = (page: Page, name: string) => page.locator(`sg-how-view input[name="${name}"]`);
const row = (page: Page, name: string) => figure(page).getByRole("row", { name }).first();
const settled = (page: Page) => expect(lesson(page)).toHaveAttribute("aria-busy", "false");

async function turnTo(page: Page, chapter: string) {
  await chapters(page).filter({ hasText: chapter }).click();
  await settled(page);
}

async function open(page: Page, model: keyof typeof SAMPLES, chapter?: string) {
  await page.goto(`${INDEX}#how/${model}?${SAMPLES[model]}`);
  await (chapter ? turnTo(page, chapter) : settled(page));
}

test("an empty sample is offered examples, and the values are shared with the calculator", async ({
  page,
}) => {
  await page.goto(`${INDEX}#how/bohme`);
  await expect(lesson(page)).toContainText("Start from an example");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Andesite" }).click();
  await expect(page.getByRole("group", { name: "Network", exact: true })).toContainText(
    /13\.8.*66\.8.*8\.65.*26\.1/s,
  );
  await field(page, "shore").fill("60");
  await page.getByRole("link", { name: "Calculator" }).click();
  const shore = page.locator('sg-calculator-view input[name="shore"]');
  await expect(shore).toHaveValue("60");
  await shore.fill("45");
  await page.getByRole("link", { name: "How it works" }).click();
  await expect(figure(page).locator(".node", { hasText: "Shore" })).toContainText("45");
});

test("a link leads to its chapter, which outlasts a reload and a visit to the calculator", async ({
  page,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const pressed = chapters(page).and(page.locator('[aria-pressed="true"]'));
  await page.goto(`${INDEX}#how/psv/dilution`);
  await page.getByRole("button", { name: "Diabase" }).click();
  await expect(pressed).toHaveText(/Dilution/);
  await turnTo(page, "What if");
  await page.reload();
  await expect(pressed).toHaveText(/What if/);
  await page.getByRole("link", { name: "Calculator" }).click();
  await page.getByRole("link", { name: "How it works" }).click();
  await expect(pressed).toHaveText(/What if/);
  await page.locator("sg-how-view").getByRole("button", { name: "Copy link" }).click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain("#how/psv/what-if?SiO2=");
});

test("a figure for other values is out of sight until the new one comes", async ({ page }) => {
  await open(page, "psv", "SHAP");
  await page.getByRole("button", { name: "By oxide" }).click();
  await expect(row(page, "SiO₂")).toBeVisible();
  await figure(page).evaluate((element) => {
    const note = () =>
      element.closest('[aria-busy="true"]') &&
      (element.dataset.opacity ??= getComputedStyle(element).opacity);
    new MutationObserver(note).observe(document.body, { attributeFilter: ["aria-busy"], subtree: true });
  });
  await page.goto(`${INDEX}#how/psv/shap?${SAMPLES.psv.replace("52.68", "53.5")}`);
  await expect(figure(page)).toHaveAttribute("data-opacity", "0");
  await settled(page);
  await expect(figure(page)).toHaveCSS("opacity", "1");
});

test("a refused sample, or one that feeds no network, shows the reason and no figure", async ({ page }) => {
  await open(page, "bohme");
  await field(page, "density").fill("4.5");
  await expect(figure(page)).toBeHidden();
  await expect(lesson(page).getByRole("status")).toContainText("too far outside");
  await field(page, "density").fill("2.4");
  await expect(figure(page).getByText("2.4 g/cm³").first()).toBeVisible();

  await field(page, "ucs").fill("");
  await expect(page.getByRole("button", { name: "M5 needs Compressive strength" })).toBeDisabled();
  await field(page, "shore").fill("");
  await expect(lesson(page).getByRole("status")).toContainText("feed none of the networks");
  await expect(figure(page)).toBeHidden();
});

test("the network follows the keyboard, and its copied formula gives the value shown", async ({
  page,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await open(page, "bohme");
  await page.getByRole("button", { name: /^M5/ }).press("Enter");
  await page.getByRole("button", { name: /^Neuron A₃/ }).press("Space");
  await expect(figure(page).locator(".story")).toContainText("Neuron 3");
  await page.getByRole("slider", { name: "Dry density" }).press("ArrowRight");
  await expect(field(page, "density")).toHaveValue("2.31");
  await settled(page);

  await page.getByText("The equations, step by step").press("Enter");
  await expect(figure(page).locator(".worked").first()).toContainText(/1\.4094×2\.31\s*−3\.1283/);
  const shown = Number(await figure(page).locator("mn.result").last().textContent());
  await page.getByText("Copy as a spreadsheet formula").press("Enter");
  await page.getByRole("button", { name: "Copy inputs and formula" }).press("Enter");
  await expect(figure(page)).toContainText("Copied");
  const [headings, cells] = (await page.evaluate(() => navigator.clipboard.readText())).split("\n");
  const [formula, ...inputs] = cells.split("\t").reverse();
  const evaluate = new Function("TANH", "D2", "C2", "B2", "A2", `return ${formula.slice(1)}`);
  expect(evaluate(Math.tanh, ...inputs.map(Number))).toBeCloseTo(shown, 2);
  expect(headings).toContain("published");
});

test("the map sets a wild network beside a calm consensus, and a press moves the sample", async ({
  page,
}) => {
  await open(page, "bohme", "Map");
  await figure(page).getByRole("combobox", { name: "Up" }).selectOption("Water absorption");
  await settled(page);
  const jumps = await figure(page).locator(".map figcaption span b").allTextContents();
  expect(parseFloat(jumps[0])).toBeGreaterThan(2 * parseFloat(jumps[1]));
  await page.getByText("The numbers as tables").click();
  await expect(figure(page).getByRole("table", { name: /^The consensus/ })).toContainText("refused");

  const map = page.getByRole("img", { name: /^The consensus, over/ });
  const box = await map.locator("image").boundingBox();
  if (!box) throw new Error("The map is not drawn.");
  await page.mouse.click(box.x + box.width / 2, box.y + 0.75 * box.height);
  await expect(field(page, "density")).toHaveValue(/^2\.2[123]$/);
  await expect(field(page, "absorption")).toHaveValue(/^4\.[234]/);
});

test("oxides become balances, and calcite moves percentages but not the silicate balances", async ({
  page,
}) => {
  await open(page, "psv");
  await page.getByRole("button", { name: /^Soda against potash/ }).click();
  await expect(row(page, "Na₂O")).toContainText(/A\s*$/);
  await page.getByText("The equation, step by step").click();
  await expect(figure(page).locator("mn.result").last()).toHaveText("0.889");

  await page.getByRole("button", { name: /^Next/ }).click();
  await expect(page.getByRole("heading", { name: "Why raw percentages mislead" })).toBeFocused();
  await page.getByRole("slider", { name: "Share of calcite" }).fill("10");
  await expect(row(page, "SiO₂")).toContainText(/52\.42\s+26\.21/);
  await expect(row(page, "Silica against alumina")).toContainText(/stays\s+\+1\.94\s+\+1\.94/);
});

test("the transformer says what it learnt from, and its attention is shared out", async ({ page }) => {
  await open(page, "soundness");
  await expect(figure(page)).toContainText("learnt from simulated samples");
  const shares = await figure(page)
    .getByRole("table", { name: "Round 2" })
    .first()
    .locator("td")
    .allTextContents();
  expect(shares.reduce((sum, text) => sum + parseFloat(text), 0)).toBeCloseTo(100, 0);
});

test("an illustrative waterfall ends on the calculator's centre, in whole units", async ({ page }) => {
  await open(page, "psv", "SHAP");
  await page.getByRole("button", { name: "By oxide" }).click();
  await expect(row(page, "SiO₂")).toBeVisible();
  const centre = (await row(page, "Centre of the range").getByRole("cell").last().innerText()).trim();
  expect(centre).toMatch(/^\d+$/);
  await expect(page.locator("sg-how-view stone-gauge .detail")).toContainText(`centred near ${centre}`);
  await expect(lesson(page).locator(".grade").first()).toContainText("illustrative");
});

test("what-if curves follow US units", async ({ page }) => {
  await page.goto(`${INDEX}#how/bohme?units=us`);
  await page.getByRole("button", { name: "Andesite" }).click();
  await turnTo(page, "What if");
  await expect(figure(page).locator("figure svg")).toHaveCount(5);
  await page.getByText("The numbers as tables").click();
  await expect(figure(page).getByRole("table", { name: "Dry density (lb/ft³)" })).toContainText(
    "143.6 (this sample)",
  );
});

test("a model on the user's shelf is explained too", async ({ page }) => {
  await open(page, "psv");
  const key = await page
    .locator("sg-how-view")
    .evaluate(
      (view: HTMLElement & { app: { shelf: { add(file: string): { key: string } } } }, file) =>
        view.app.shelf.add(file).key,
      readFileSync("models/bohme-m10.json", "utf8"),
    );
  await page.goto(`${INDEX}#how/${key}?density=2.3&vp=3.9&ucs=70`);
  await expect(figure(page).locator(".neuron")).toHaveCount(10);
  await turnTo(page, "What if");
  await expect(figure(page).locator("figure svg")).toHaveCount(3);
  await turnTo(page, "SHAP");
  await expect(row(page, "This sample")).toContainText("8.7");
});

for (const model of ["bohme", "psv", "soundness"] as const) {
  for (const [width, colorScheme] of [
    [360, "dark"],
    [1280, "light"],
  ] as const) {
    test(`every chapter of ${model} is accessible at ${width} px, ${colorScheme}`, async ({ page }) => {
      await page.setViewportSize({ width, height: 800 });
      await page.emulateMedia({ colorScheme });
      await open(page, model);
      for (const chapter of await chapters(page).all()) {
        await chapter.press("Enter");
        await settled(page);
        for (const summary of await figure(page).locator("summary").all()) await summary.press("Enter");
        await expect(figure(page).getByRole("table").first()).toBeVisible();
        await expectNoSidewaysScroll(page);
        await expectAccessible(page);
      }
    });
  }
}
