/** The sample in hand: its values, units and name stay together, wherever the user goes. */

import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { HEADLINE, button, gauge, headline, headlineOf, keep, link, paste, view } from "./field-support.ts";
import { INDEX, test } from "./support.ts";

test("Train opens a model on its typical sample in the units in use, and then on its draft", async ({
  page,
}) => {
  const buffer = readFileSync("models/bohme.json");
  const typical = Object.fromEntries(gauge.model("bohme").description.examples[0]?.values ?? []);
  await page.goto(`${INDEX}#train/soundness?units=us`);
  await page
    .locator("input.model-file")
    .setInputFiles({ name: "own.json", mimeType: "application/json", buffer });
  await expect(page.getByLabel("Compressive strength, psi")).toHaveValue(
    gauge.convert(Number(typical.ucs), "MPa", "psi") ?? "none",
  );
  await expect(headline(page)).toHaveText(headlineOf("bohme", typical));

  await page.getByLabel("Compressive strength").fill("9000");
  await page.getByLabel("Sample name").fill("North");
  await view(page, "Train").click();
  await button(page, "Open the calculator").click();
  await expect(page.getByLabel("Compressive strength, psi")).toHaveValue("9000");
  await expect(page.getByLabel("Sample name")).toHaveValue("North");
});

test("the last typed values survive Back and Forward between views", async ({ page }) => {
  const shore = page.locator("sg-calculator-view").getByLabel("Shore hardness");
  const back = async () => {
    await page.goBack();
    await expect(shore).toBeHidden();
  };
  await page.goto(`${INDEX}#bohme?density=2.69`);
  await view(page, "How it works").click();
  await view(page, "Calculator").click();
  await shore.fill("33");
  await back();
  await page.goForward();
  await expect(page).toHaveURL(/#bohme.*shore=33/);
  await expect(shore).toHaveValue("33");

  await shore.fill("44");
  await expect(page).toHaveURL(/shore=44/);
  await page.reload();
  await expect(shore).toBeVisible();
  await back();
  await view(page, "Calculator").click();
  await expect(shore).toHaveValue("44");
});

test("Back from another sample returns to the one that was typed", async ({ page }) => {
  await page.goto(`${INDEX}#bohme?density=2.69`);
  await page.getByLabel("Shore hardness").fill("33");
  await page.goto(`${INDEX}#bohme?density=2.3`);
  await expect(page.getByLabel("Shore hardness")).toHaveValue("");
  await page.goBack();
  await expect(page.getByLabel("Shore hardness")).toHaveValue("33");
  await expect(page.getByLabel("Dry density")).toHaveValue("2.69");
});

test("a name outlasts an edit, but not its sample", async ({ page }) => {
  const name = page.getByLabel("Sample name");
  await page.goto(`${INDEX}#bohme`);
  await name.fill("North 1");
  await page.getByLabel("Example").selectOption({ index: 1 });
  await page.getByLabel("Dry density").fill("2.5");
  await button(page, "Keep sample").click();
  await expect(page.getByText("“North 1” is kept")).toBeVisible();
  for (const replace of [
    () => paste(page, "density", "Sample\tDry density\tUCS\nSouth 7\t2.2\t40"),
    () => page.getByLabel("Example").selectOption({ index: 2 }),
    () => paste(page, "density", "2.5\t1").then(() => button(page, "Yes, paste").click()),
  ]) {
    await keep(page, "North 1");
    await replace();
    await button(page, "Keep sample").click();
    await expect(page.getByText("Give the sample a name first")).toBeVisible();
    await expect(name).toHaveValue("");
  }
});

test("while a paste awaits its answer, no result is shown, kept or printed", async ({ page }) => {
  await page.goto(`${INDEX}#${link("bohme")}`);
  await paste(page, "density", "2.5\t1\t40\t4\t60");
  await expect(headline(page)).toHaveText("No answer");
  await expect(page.locator(".bar, .band")).toHaveCount(0);
  await keep(page, "South");
  await expect(page.getByText("Nothing was kept")).toBeVisible();
  await page.emulateMedia({ media: "print" });
  await expect(page.getByText("There is no record")).toBeVisible();
  await page.emulateMedia({ media: "screen" });
  await button(page, "No").click();
  await expect(headline(page)).toHaveText(HEADLINE);
  await view(page, "Samples").click();
  await expect(page.getByText("None yet")).toBeVisible();
});
