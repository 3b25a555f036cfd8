import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import type { Page } from "@playwright/test";
import type { Answer } from "../../www/core/gauge.ts";
import { modelRecords } from "./field-support.ts";
import { INDEX, expectAccessible, expectNoSidewaysScroll, test } from "./support.ts";

const KEPT_MODEL = "tests/formats/1-polynomial.json";
const TRAINING = { timeout: 100_000 };

/** `cargo test` builds it. */
const stonegauge = (...words: string[]) =>
  execFileSync(`${process.env.CARGO_TARGET_DIR ?? "target"}/debug/stonegauge`, words, {
    encoding: "utf8",
    stdio: "pipe",
  });

/** Made-up results. With `signal` at zero they have nothing to do with the tests. */
function results(rows: number, signal = 1): string {
  const wobble = (row: number, step: number) => (row * row * step) % 1;
  const line = (row: number) => {
    const [density, absorption] = [2.3 + 0.5 * wobble(row, 0.618034), 0.3 + 3 * wobble(row, 0.414214)];
    const result = 60 + signal * (80 * (density - 2.5) - 6 * absorption) + 6 * wobble(row, 0.732051);
    return `Secret-${row},Hidden pit ${row % 6},${density.toFixed(2)},${absorption.toFixed(2)},${result.toFixed(1)}`;
  };
  return [
    "Sample,Quarry,Density (g/cm3),Absorption (%),Crushing (kN)",
    ...Array.from({ length: rows }, (_, row) => line(row + 1)),
  ].join("\n");
}

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

async function drop(page: Page, name: string, content: Buffer | string) {
  const dataTransfer = await page.evaluateHandle(
    ({ name, bytes }) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    { name, bytes: [...Buffer.from(content)] },
  );
  await page.locator("sg-train-view .panel").first().dispatchEvent("drop", { dataTransfer });
}

async function saved(page: Page, name: string): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).first().click()]);
  const path = test.info().outputPath(download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

async function openExample(page: Page, group: string, property: string) {
  await page.getByRole("group", { name: group }).getByRole("button", { name: property }).click();
}

const openFolds = (page: Page) =>
  page.evaluate(() => document.querySelectorAll("details").forEach((fold) => (fold.open = true)));

test.beforeEach(({ page }) => page.goto(`${INDEX}#train/bohme`));

test("a dropped workbook becomes an HTML calculator that agrees with the command line", async ({ page }) => {
  const [csv, workbook] = [test.info().outputPath("lab.csv"), test.info().outputPath("lab.xlsx")];
  writeFileSync(csv, results(42));
  // The workbook gains columns of estimates, which are neither the target nor inputs.
  stonegauge("predict", "bohme", "--input", csv, "--output", workbook, "--extrapolate");
  await drop(page, "lab.xlsx", readFileSync(workbook));
  await expect(page.getByPlaceholder("Crushing")).toBeVisible();
  await expect(page.locator(".tick:has(:checked)")).toHaveText(["Density (g/cm3)", "Absorption (%)"]);
  await page.getByLabel("Better result").selectOption("Higher");
  await page.getByLabel("Name of the calculator").fill("</script><b>Ours");
  await page.keyboard.press("Tab");
  await expect(page.getByText("They come from 6 sources")).toBeVisible();
  await button(page, "Train and test").click();
  await expect(page.locator(".headline")).toHaveText("The model beats the mean.", TRAINING);

  const [model, calculator] = [
    await saved(page, "Save model file"),
    await saved(page, "Save as HTML calculator"),
  ];
  for (const file of [model, calculator])
    expect(readFileSync(file, "utf8")).not.toMatch(/Secret-|Hidden pit/);
  const typed = { "Density (g/cm3)": "2.61", "Absorption (%)": "1.4" };
  const pairs = Object.entries(typed).map((pair) => pair.join("="));
  const [expected] = JSON.parse(
    stonegauge("predict", model, ...pairs, "--limit", "63", "--format", "json"),
  ) as Answer[];
  expect(expected?.evidence).toBe("measured");

  await page.evaluate(() => localStorage.clear());
  await page.goto(pathToFileURL(calculator).href);
  await expect(page.locator(".tabs [aria-current]")).toHaveText("</script><b>Ours");
  const gauge = page.locator("stone-gauge").first();
  await gauge.evaluate((element) =>
    element.addEventListener("result", (event) =>
      Object.assign(window, { answer: (event as CustomEvent<Answer>).detail }),
    ),
  );
  await gauge.getByRole("textbox", { name: "Density" }).fill("2.61");
  await gauge.getByRole("textbox", { name: "Absorption" }).fill("1.4");
  await expect(gauge).toContainText(expected?.shown?.detail ?? "no answer");
  const estimate = () => page.evaluate(() => (window as { answer?: Answer }).answer?.estimate);
  await expect.poll(estimate).toBeCloseTo(expected?.estimate ?? NaN, 9);
});

test("a result outlasts a new name, a cancelled fit and a look at calibration, and guards a reload", async ({
  page,
}) => {
  const isGuarded = () =>
    page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  await drop(page, "lab.csv", results(42));
  await page.getByText("Follow a paper").click();
  expect(await isGuarded()).toBe(false);
  await button(page, "PSV paper").click();
  expect(await isGuarded()).toBe(true);
  await expect(button(page, "Save model file")).toBeVisible(TRAINING);
  const heading = page.locator("#training-results");
  const first = await heading.innerText();

  // Both clicks fall in one task, so that the fit cannot end between them.
  await page.locator("sg-trainer").evaluate(async (trainer: HTMLElement & { updateComplete?: unknown }) => {
    trainer.querySelector<HTMLElement>(".learner input:not(:checked)")?.click();
    await trainer.updateComplete;
    trainer.querySelector<HTMLElement>(".working button")?.click();
  });
  await expect(page.locator("progress")).toHaveCount(0);
  await expect(heading).toHaveText(first);
  await page.getByRole("button", { name: "Calibrate a calculator" }).click();
  await expect(heading).toBeHidden();
  await page.getByRole("button", { name: "Train a model" }).click();
  await page.getByLabel("Name of the calculator").fill("Named later");
  await page.keyboard.press("Tab");
  await expect(page.locator("progress")).toHaveCount(0, TRAINING);
  expect(await isGuarded()).toBe(true);
  expect(readFileSync(await saved(page, "Save model file"), "utf8")).toContain('"title":"Named later"');
  // The guard stays until the browser has stored the model.
  await expect.poll(isGuarded).toBe(false);
});

test("a model no better than the mean is not offered", async ({ page }) => {
  await drop(page, "noise.csv", results(24, 0));
  await page.getByLabel("Source, such as").selectOption("None");
  await page.getByText("Follow a paper").click();
  await page.getByLabel("Seed").fill("1");
  await page.keyboard.press("Tab");
  await button(page, "Train and test").click();
  await expect(page.getByText("is not offered as a calculator")).toBeVisible(TRAINING);
  await expect(button(page, "Open the calculator")).toHaveCount(0);
});

test("a paper's preset gives every figure, an illustrative model and a report", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  await openExample(page, "Train on many quarries", "Polishing");
  await expect(page.getByText("120 simulated samples are ready.")).toBeVisible();
  await page.getByText("Follow a paper").click();
  await button(page, "Every learner").click();
  await button(page, "Cancel").click();
  await expect(page.locator("progress")).toHaveCount(0);
  await button(page, "PSV paper").click();
  await expect(page.locator(".leaderboard tbody tr")).toHaveCount(4, TRAINING);
  await expect(page.locator("sg-figure").filter({ hasText: "Dependence on" })).toHaveCount(6, TRAINING);
  await openFolds(page);
  const titles = [
    "SiO2",
    "Pearson's r",
    "Variance inflation",
    "Predicted against measured",
    "Residuals",
    "Permutation importance",
    "Coverage of the ranges",
  ];
  for (const name of titles) await expect(page.getByRole("img", { name, exact: true })).toBeVisible();
  await expectNoSidewaysScroll(page);
  await expectAccessible(page);

  const svg = readFileSync(await saved(page, "Save Residuals as SVG"), "utf8");
  expect(svg).toContain("Residuals (simulated samples)");
  expect(svg).not.toContain("var(--");
  expect(readFileSync(await saved(page, "Save SHAP values as PNG")).toString("latin1", 1, 4)).toBe("PNG");
  expect(readFileSync(await saved(page, "Save the report"), "utf8")).toContain(
    "not accuracy on real material",
  );
  await button(page, "Open the calculator").click();
  await expect(page.locator("stone-gauge .grade").first()).toContainText("illustrative");
});

test("a few results calibrate a built-in calculator, and too few are told so", async ({ page }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  const table = (rows: number) => {
    const line = (row: number) =>
      `${2.68 + row / 1e4},${(0.3 + row / 70).toFixed(2)},${22 + ((row * 7) % 5)}`;
    return [
      "Density,Absorption,Böhme abrasion value",
      ...Array.from({ length: rows }, (_, row) => line(row)),
    ].join("\n");
  };
  await drop(page, "few.csv", table(7));
  await expect(page.getByRole("alert")).toContainText("add 3 more");
  await drop(page, "enough.csv", table(13));
  await expect(page.locator(".headline")).toHaveText("Calibration lowers the error.");
  await expectAccessible(page);
  await button(page, "Open the calculator").click();
  const gauge = page.locator("stone-gauge").first();
  await expect(gauge.locator(".grade").first()).toContainText("calibrated");
  await gauge.getByRole("textbox", { name: "Dry density" }).fill("2.2");
  await gauge.getByRole("textbox", { name: "Water absorption" }).fill("6");
  await expect(gauge.locator(".grade").first()).toContainText("published");
});

test("the lesson shows a score inflating", async ({ page }) => {
  await page.getByText("Lesson: how a score gets inflated").click();
  await expect(page.getByRole("img", { name: "One learner, two leaks" })).toBeVisible(TRAINING);
  await expectAccessible(page);
});

test("a model outlasts a reload, reaches a second tab and can be removed there", async ({
  page,
  context,
}) => {
  const second = await context.newPage();
  await second.goto(`${INDEX}#train/bohme`);
  await second.getByText("Your models").waitFor();
  await drop(page, "model.json", readFileSync(KEPT_MODEL));
  await expect(page.locator("sg-calculator-view .tabs a")).toHaveCount(4);
  await page.reload();
  await expect(page.locator("stone-gauge .grade").first()).toBeVisible();
  second.on("dialog", (dialog) => void dialog.accept());
  await button(second, "Remove").click();
  await expect(page.locator("sg-calculator-view .tabs a")).toHaveCount(3);
});

test("bad model files and records get a message and harm nothing", async ({ page }) => {
  const file = readFileSync(KEPT_MODEL, "utf8");
  const records = { "2.own-x": "from the future", "1.own-y": { time: 1, file: "{" } };
  await page.getByText("Your models").waitFor();
  await modelRecords(page, records);
  await page.reload();
  await expect(page.locator(".own-models")).toContainText("kept by a newer Stonegauge");
  const faults = {
    "cut short": file.slice(0, 500),
    "does not match its hash": file.replace("illustrative", "measured"),
    "update Stonegauge": file.replace('"version":1', '"version":2'),
    "larger than the limit": file + " ".repeat(33 << 20),
  };
  for (const [message, text] of Object.entries(faults)) {
    await page
      .locator(".model-file")
      .setInputFiles({ name: "model.json", mimeType: "", buffer: Buffer.from(text) });
    await expect(page.getByRole("alert")).toContainText(message);
  }
  expect(await modelRecords(page)).toEqual(records);
  await expectAccessible(page);
});

test("with storage denied, a model still works and the page says that it is not kept", async ({ page }) => {
  await page.addInitScript(() => {
    Object.defineProperty(window, "indexedDB", {
      get: () => {
        throw new Error("denied");
      },
    });
  });
  await page.reload();
  await drop(page, "model.json", readFileSync(KEPT_MODEL));
  await expect(page.locator("stone-gauge .grade").first()).toBeVisible();
  await page.goBack();
  await expect(page.getByText("goes when the page closes")).toBeVisible();
});
