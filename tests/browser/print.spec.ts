/** The printed record. */

import { expect } from "@playwright/test";
import type { Page } from "@playwright/test";
import {
  CALCULATORS,
  HEADLINE,
  SAMPLES,
  button,
  gauge,
  headline,
  kept,
  link,
  pageCount,
  shelve,
} from "./field-support.ts";
import { INDEX, test } from "./support.ts";

async function expectOnePage(page: Page) {
  for (const format of ["A4", "Letter"]) {
    const pdf = await page.pdf({ format, path: test.info().outputPath(`${format}.pdf`) });
    expect(await pageCount(pdf), format).toBe(1);
  }
}

for (const model of CALCULATORS) {
  test(`the record of ${model} is one page that holds everything`, async ({ page }) => {
    await page.setViewportSize({ width: 360, height: 640 });
    await page.clock.setFixedTime("2026-05-04T12:00:00");
    await page.goto(`${INDEX}#${link(model, { limit: "18", sample: "<b>3A-1</b> Çatalca" })}`);
    await expect(headline(page)).toHaveText(/^\d/);
    await expectOnePage(page);

    await page.emulateMedia({ media: "print", colorScheme: "dark" });
    const answer = gauge.predict(model, SAMPLES[model], { limit: 18 });
    const record = page.getByRole("article");
    await expect(record.getByRole("heading", { level: 1 })).toHaveText("<b>3A-1</b> Çatalca");
    await expect(record).toHaveCSS("background-color", "rgb(255, 255, 255)");
    await expect(record.locator(".grade")).toContainText(answer.evidence);
    await expect(record.getByRole("img", { name: /^Range from .* limit 18/ })).toBeVisible();
    await expect(record.locator(".bar")).toHaveCount(answer.contributions.length);
    for (const text of [
      "4 May 2026",
      answer.shown.headline,
      answer.shown.detail,
      answer.limit.message,
      answer.modelVersion,
      gauge.model(model).description.evidenceMeaning,
      ...Object.values(SAMPLES[model]),
      ...answer.notes.map(({ message }) => message),
    ]) {
      await expect(record).toContainText(text);
    }
    await expect(
      page.getByRole("button").or(page.getByRole("link")).or(page.getByRole("textbox")),
    ).toHaveCount(0);
  });
}

test("it follows the inputs, and gives them as entered and as read", async ({ page }) => {
  await page.goto(`${INDEX}#${link("bohme")}`);
  await page.evaluate(() => (window.print = () => dispatchEvent(new Event("beforeprint"))));
  await button(page, "Print record").click();
  await expect(page.locator("sg-record .headline")).toHaveText(HEADLINE);
  await expect(page.locator("sg-record")).toBeHidden();

  await page.getByLabel("Units").selectOption("us");
  await page.getByLabel("P-wave velocity").fill("fast");
  await expectOnePage(page);
  const record = page.locator("sg-record");
  await expect(record.locator(".headline")).toHaveText("No answer");
  await expect(record.locator(".inputs tbody td")).toContainText([
    "167.93 lb/ft³",
    /2\.6899\d g\/cm³/,
    "fast",
    "–",
  ]);
  await expect(record.locator("li").first()).toContainText("fast");
});

test("a value that was read in another unit is not printed with the field's", async ({ page }) => {
  await page.goto(`${INDEX}#bohme?density=2650`);
  await expect(headline(page)).toHaveText(/^\d/);
  await page.emulateMedia({ media: "print" });
  await expect(page.locator("sg-record .inputs tbody td")).toHaveText(["2650", "2.65 g/cm³"]);
});

test("it holds the last keystroke, though the page has had no time to follow", async ({ page }) => {
  await page.goto(`${INDEX}#${link("bohme")}`);
  const printed = await page.getByLabel("Dry density").evaluate(async (input) => {
    input.value = "2.3";
    input.dispatchEvent(new Event("input"));
    await document.querySelector("stone-gauge").updateComplete;
    dispatchEvent(new Event("beforeprint"));
    return document.querySelector("sg-record").shadowRoot.querySelector(".inputs").textContent;
  });
  expect(printed).toContain("2.3 g/cm³");
  // A phone draws the page later.
  await expect(page).toHaveURL(/density=2\.3&/);
  await expect(page.locator("sg-record .inputs")).toContainText("2.3 g/cm³");
});

test("a model with thirty inputs and a long name still takes one page", async ({ page }) => {
  const file = kept("wide-model.json");
  const { inputs } = gauge.open(file).description;
  await page.goto(INDEX);
  await shelve(page, file, Object.fromEntries(inputs.map(({ name }) => [name, "5"])));
  await expect(headline(page)).toHaveText(/^\d/);
  await page.getByLabel("Sample name").fill("W".repeat(80));
  await expectOnePage(page);
  await expect(page.locator("sg-record .bar")).toHaveCount(30);
});
