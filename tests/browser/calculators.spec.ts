import type { Page } from "@playwright/test";
import { expect } from "@playwright/test";
import { paste } from "./field-support.ts";
import { INDEX, expectAccessible, expectNoSidewaysScroll, test } from "./support.ts";

const result = (page: Page) => page.getByRole("region", { name: "Result" });
const answerOf = (page: Page) => page.locator("stone-gauge").evaluate((gauge) => gauge.result);
const field = (page: Page, name: string) => page.locator(`input[name="${name}"]`);

test.describe("Böhme abrasion", () => {
  test("a data sheet gives a range that holds the measurement, and SHAP bars", async ({ page }) => {
    await page.goto(INDEX);
    await page.getByLabel("Dry density").fill("2.69");
    await page.getByLabel("P-wave velocity").fill("6.47");
    await page.getByLabel("Compressive strength").fill("109.7");

    await expect(page.locator(".bar")).toHaveCount(3);
    const [, low, high] = /range ([\d.]+) to ([\d.]+)/.exec(await result(page).innerText());
    expect(Number(low)).toBeLessThan(8.86);
    expect(Number(high)).toBeGreaterThan(8.86);
    await expect(result(page)).toContainText(/published/i);
    await expect(page.locator(".shap")).toContainText("109.7 MPa");
    await expect(page.locator(".shap")).toContainText("simulated building stones");

    await page.getByLabel("Your limit").fill("18");
    await expect(result(page)).toContainText("straddles the limit");
    await page.getByText("The published equations").click();
    await expect(page.getByRole("row", { name: /^M10/ })).toContainText("%");
    await expect(page.getByRole("row", { name: /^M5/ })).toContainText(
      "Not given: Water absorption, Shore hardness",
    );
  });

  test("bad input keeps its text, names its cause and takes the old result away", async ({ page }) => {
    await page.goto(`${INDEX}#bohme?density=2,65&ucs=100`);
    await expect(page.locator(".bar")).toHaveCount(2);
    for (const [text, cause] of [
      ["1.020", "1.02 MPa or 1020 kgf/cm²"],
      ["4–7", "not one measured value"],
      ["NaN", "not a finite number"],
      ["<b>x</b>", "“<b>x</b>” is not a number"],
      ["400", "too far outside"],
    ]) {
      await field(page, "ucs").fill(text);
      await expect(field(page, "ucs")).toHaveAccessibleDescription(new RegExp(`${cause}.*2.75 to 256.4 MPa`));
      await expect(field(page, "ucs")).toHaveValue(text);
      await expect(result(page)).toContainText("No answer");
      await expect(page.locator(".bar, .band")).toHaveCount(0);
    }
  });

  test("a unit that was left off is shown as understood", async ({ page }) => {
    await page.goto(`${INDEX}#bohme?density=2650`);
    await expect(field(page, "density")).toHaveAccessibleDescription(/read as 2650 kg\/m³/);
  });

  test("the address restores the inputs on another device", async ({ page, browser }) => {
    await page.goto(INDEX);
    await page.getByLabel("Example").selectOption("Hard stone");
    await page.getByLabel("Your limit").fill("12,5");
    await expect(page).toHaveURL(/limit=12/);
    const other = await browser.newPage();
    await other.goto(page.url());
    await expect(field(other, "shore")).toHaveValue("90.8");
    expect(await answerOf(other)).toEqual(await answerOf(page));
    await other.close();
  });

  test("another test shows its own formulas", async ({ page }) => {
    await page.goto(INDEX);
    await page.getByText("More tests").click();
    await page.getByLabel("Wide wheel abrasion").fill("20");
    await expect(page.getByRole("row", { name: /Wide wheel \[24\]/ })).toContainText("22.4");
  });
});

test.describe("polished stone value", () => {
  test("the range leads, with bars by balance and by oxide", async ({ page }) => {
    await page.goto(`${INDEX}#psv`);
    await page.getByLabel("Example").selectOption("Granite");
    await expect(page.locator(".headline")).toHaveText(/^\d\d to \d\d$/);
    await expect(result(page)).toContainText(/illustrative/i);
    await expect(page.locator(".total")).toContainText("98.69");
    await expect(page.getByText(/Resembles: granite.*greywacke/)).toBeVisible();
    await expect(page.getByText(/CO2 is estimated as 0.4 %/)).toBeVisible();
    await expect(page.locator(".bar")).toHaveCount(7);
    await expect(page.locator(".shap")).toContainText("Carbonate against the rest");
    await page.getByRole("button", { name: "Oxides" }).click();
    await expect(page.locator(".bar")).toHaveCount(12);
    await page.getByText("Balances and composition used").click();
    await expect(page.locator(".balances").getByRole("row", { name: /Soda against potash/ })).toContainText(
      "−0.135",
    );

    await page.getByLabel("Your limit").fill("50");
    await expect(page.locator(".range")).toContainText("limit 50");
    await expect(page.locator("stone-gauge .gauge")).not.toContainText(/clears|straddles|misses|chance/);
  });

  test("a row or a column from a spreadsheet fills the form", async ({ page }) => {
    const headings = [
      "Sample",
      "Si02",
      "TiO₂ (wt%)",
      "Al2O3",
      "FeO*",
      "MnO (ppm)",
      "MgO",
      "CaO",
      "Na2O",
      "K2O",
      "L.O.I.",
    ];
    const cells = ["W-2", "52,68", "1,06", "15,45", "9,75", "1670", "6,37", "10,86", "2,2", "0,63", "0,1"];
    const layouts = [
      `${headings.join("\t")}\r\n${cells.join("\t")}\r\n`,
      headings.map((heading, at) => `${heading}\t${cells[at]}`).join("\n"),
    ];
    await page.goto(`${INDEX}#psv`);
    for (const text of layouts) {
      await page.getByLabel("Example").selectOption("Pure limestone");
      await paste(page, "SiO2", text);
      await expect(page.getByText("Not used: Sample.")).toBeVisible();
      const { composition, resembles } = await answerOf(page);
      expect(composition.Fe2O3 / composition.SiO2).toBeCloseTo((9.75 * 1.1113) / 52.68, 9);
      expect(composition.MnO / composition.SiO2).toBeCloseTo(0.167 / 52.68, 9);
      expect(resembles[0]).toContain("basalt");
    }
  });

  test("cells without headings change nothing until their order is confirmed", async ({ page }) => {
    await page.goto(`${INDEX}#psv?MgO=1`);
    await paste(page, "CaO", "11\t6");
    await expect(page.getByText("Is this the order? CaO 11; MgO 6.")).toBeVisible();
    await expect(field(page, "MgO")).toHaveValue("1");
    await page.getByRole("button", { name: "Yes, paste" }).click();
    await expect(field(page, "MgO")).toHaveValue("6");
  });

  test("a report is pasted as text or with its units, but not askew or with two samples", async ({
    page,
  }) => {
    const values = () => page.locator("stone-gauge").evaluate((gauge) => gauge.values);
    await page.goto(`${INDEX}#psv`);
    for (const text of [
      "SiO2 SO3 MnO(ppm) LOI\n52,6 <0.01 1670 2",
      "SiO2 52,6\nSO3 <0.01\nMnO 1670 ppm\nLOI (950°C) 2\nTotal 99",
      "SiO2\tSO3\tMnO\tLOI\nwt%\twt%\tppm\twt%\n52,6\t<0.01\t1670\t2",
      "SiO2\t%\t52,6\nSO3\t%\t<0.01\nMnO\tppm\t1670\nLOI\t%\t2",
    ]) {
      await page.getByLabel("Example").selectOption("Granite");
      await paste(page, "SiO2", text);
      expect(await values(), text).toEqual({ SiO2: "52,6", SO3: "<0.01", MnO: "1670 ppm", LOI: "2" });
    }
    for (const text of ["SiO2\tCaO\n7\t52\t11", "SiO2\tCaO\n52\t11\n48\t9", "SiO2\t52\t48\nCaO\t11\t9"]) {
      await page.getByLabel("Example").selectOption("Granite");
      const before = await values();
      await paste(page, "SiO2", text);
      await expect(page.getByText("Nothing was pasted")).toBeVisible();
      expect(await values(), text).toEqual(before);
    }
  });

  test("an ignited limestone without its LOI gets no number", async ({ page }) => {
    await page.goto(`${INDEX}#psv?SiO2=1&Al2O3=0.3&Fe2O3=0.2&CaO=97&MgO=1`);
    await expect(result(page)).toContainText("No answer");
    await expect(field(page, "LOI")).toHaveAccessibleDescription(/LOI or CO2 is needed/);
  });
});

test("soundness answers for limestone only, and never says that a limit is met", async ({ page }) => {
  await page.goto(`${INDEX}#soundness?density=2.7&absorption=0.46&la=18.88&limit=18`);
  await expect(page.locator(".headline")).toHaveText("1 to 7");
  await expect(result(page)).toContainText(/illustrative/i);
  await expect(page.locator(".bar")).toHaveCount(3);
  await expect(result(page)).toContainText("limit not assessed");
  await expect(page.locator(".verdict")).toContainText("cannot assess a limit above 12.1");
  await page.getByText("Model card").click();
  await expect(page.locator(".card")).toContainText("never been compared with a measured loss");
  await page.getByLabel("Rock type").selectOption("granite");
  await expect(result(page)).toContainText("No answer");
});

test("the lines of a data sheet are pasted by name, and a declared category stays one", async ({ page }) => {
  await page.goto(`${INDEX}#soundness`);
  const lines = "Water absorption: 0,46 %\nParticle density EN 1097-6 2700 kg/m3\nFlakiness FI20\n";
  for (const category of ["Los Angeles coefficient EN 1097-2 LA25", "LA 25"]) {
    await page.getByRole("button", { name: "Clear" }).click();
    await paste(page, "density", lines + category);
    await expect(page.getByText("Not used: Flakiness.")).toBeVisible();
    await expect(field(page, "la")).toHaveAccessibleDescription(/declared category/);
  }
  await paste(page, "density", `${lines}Los Angeles coefficient (LA) 19`);
  expect((await answerOf(page)).inputs.map(({ value }) => value)).toEqual([2.7, 0.46, 19]);
});

test("what a heading or a row of units says of a value is converted or refused, never dropped", async ({
  page,
}) => {
  await page.goto(`${INDEX}#bohme`);
  for (const [text, name, typed, read] of [
    ["Water absorption (‰)\t5", "absorption", "5 ‰", 0.5],
    ["Water absorption, ‰\t+5", "absorption", "+5 ‰", 0.5],
    ["Water absorption (wt %)\t%\t5", "absorption", "5", 5],
    ["Water absorption (wt %) 5\nColour grey", "absorption", "5", 5],
    ["Test\tResult (‰)\nWater absorption\t5", "absorption", "5 ‰", 0.5],
    ["Sample\tGranite (grey)\nWater absorption\t5", "absorption", "5", 5],
    ["Shore [-]\t–\t80", "shore", "80", 80],
    ["UCS (MPa, BS EN 1926)\t80 MPa", "ucs", "80 MPa", 80],
    ["Shore (D)\t80", "shore", "80 D"],
    ["Shore (D ISO 868)\t80", "shore", "80 D"],
    ["Shore (%)\t80", "shore", "80 %"],
    ["Water absorption (vol %)\t5", "absorption", "5 vol %"],
    ["Water absorption (vol %)\t5 %", "absorption", "5 % vol %"],
    ["Water absorption (%) (boiled)\t5", "absorption", "5 % boiled"],
    ["Sample\tWater absorption\n\tvol %\nA\t5", "absorption", "5 vol %"],
    ["UCS (psi)\t80 MPa", "ucs", "80 MPa psi"],
    ["UCS (100)\t5", "ucs", "5 (100)"],
  ] as const) {
    await page.getByRole("button", { name: "Clear" }).click();
    await paste(page, "density", text);
    await expect(field(page, name), text).toHaveValue(typed);
    await expect(field(page, name), text).toHaveAttribute("aria-invalid", String(!read));
    expect((await answerOf(page)).inputs[0]?.value, text).toBe(read);
  }
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`on a phone, ${colorScheme}, each answer is in view and accessible`, async ({ page }) => {
    await page.setViewportSize({ width: 360, height: 640 });
    await page.emulateMedia({ colorScheme });
    for (const [model, title] of [
      ["bohme", "Böhme"],
      ["psv", "Polished"],
      ["soundness", "sulfate"],
    ]) {
      await page.goto(`${INDEX}#${model}`);
      await expect(result(page)).toContainText(title);
      await page.getByLabel("Example").selectOption({ index: 1 });
      await expect(page.locator(".range")).toBeInViewport({ ratio: 1 });
      await expectNoSidewaysScroll(page);
      await expectAccessible(page);
    }
  });
}
