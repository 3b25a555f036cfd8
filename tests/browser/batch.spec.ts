import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { expect } from "@playwright/test";
import { INDEX, expectAccessible, expectNoSidewaysScroll, test } from "./support.ts";

const STONES = `Prüfbericht

Probe;Rohdichte;σc;Farbe;Böhme
007;2,65;110;grau;12,5
=A1;2420;55;beige;80
<b>x</b>;2,58;4–7;rot;
Çatalca;2,9;220;schwarz;
Mittelwert;2,6;;;
`;

const rows = (page: Page) => page.locator("sg-result-rows tbody tr[aria-rowindex]");
const names = (page: Page) => rows(page).locator(".is-sample");
const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name });

async function open(page: Page, text: string, route = "bohme") {
  await page.goto(`${INDEX}#files/${route}`);
  const file = { name: "stones.csv", mimeType: "text/csv", buffer: Buffer.from(text) };
  await page.locator("input[type=file]").setInputFiles(file);
}

async function saved(page: Page, name: string): Promise<Buffer> {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFile(await download.path());
}

test("a file is explained, and each row gets a result", async ({ page }) => {
  await open(page, STONES);
  await expect(names(page)).toHaveText(["007", "=A1", "<b>x</b>", "Çatalca"]);
  const reading = page.getByRole("region", { name: "The file" });
  for (const text of ["header in row 3", "Skipped row 8: a summary", "1 in kg/m³", "Probe · Farbe"]) {
    await expect(reading).toContainText(text);
  }
  await expect(page.getByRole("region", { name: "Results" }).first()).toContainText(
    /published.*version \w{16}/s,
  );
  await expect(rows(page).nth(2)).toContainText(/refused.*row 6, column C/s);

  await button(page, "Estimate").click();
  await expect(names(page)).toHaveText(["Çatalca", "007", "=A1", "<b>x</b>"]);
  await button(page, "Retest 1").click();
  await expect(names(page)).toHaveText(["=A1"]);
});

test("a row opens its calculator, with the same answer and its contributions", async ({ page }) => {
  await open(page, STONES, "bohme?limit=18");
  const estimate = await rows(page).nth(1).locator(".is-estimate").innerText();
  await button(page, "=A1").press("Enter");
  const dialog = page.getByRole("dialog", { name: /=A1/ });
  await expect(dialog.locator(".headline")).toHaveText(estimate);
  await expect(dialog).toContainText("outside the range");
  const result = await dialog.locator("stone-gauge").evaluate((gauge) => Reflect.get(gauge, "result"));
  expect([result.contributions.length, result.limit.value]).toEqual([2, 18]);
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await expect(dialog).toBeHidden();
  await expect(button(page, "=A1")).toBeFocused();
});

test("a doubt is settled by choosing the column and its unit", async ({ page }) => {
  await open(page, "id,UCS,σc\nA,5,1020\n");
  await expect(page.getByRole("alert")).toContainText("“UCS” (column B) and “σc” (column C)");
  await page.getByLabel("Column for Compressive strength").selectOption("C: σc");
  await expect(rows(page)).toContainText("not physically possible");
  await page.getByLabel("Unit of Compressive strength").selectOption("kgf/cm²");
  await expect(rows(page).locator(".is-status")).toHaveText(/answered/);
});

test("a workbook's sheet and header can be changed", async ({ page }) => {
  await page.goto(`${INDEX}#files/bohme`);
  await page.locator("input[type=file]").setInputFiles("tests/table/files/laboratory.ods");
  await expect(rows(page)).toHaveCount(3);
  await page.getByText("Read it differently").click();
  await page.getByLabel("Header row").fill("2");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("Row 2 is empty");
  await page.getByRole("combobox", { name: "Sheet" }).selectOption("Deckblatt");
  await expect(page.getByRole("alert")).toContainText("No column is an input");
  await page.getByRole("combobox", { name: "Sheet" }).selectOption("Ergebnisse");
  await expect(names(page)).toHaveText(["007", "=A1", "Çatalca"]);
});

test("pasted oxides find their calculator, which leads with its range and gives no verdict", async ({
  page,
}) => {
  await page.goto(`${INDEX}#files/bohme`);
  const cells = "\tW-2\nSiO₂\t52,7\nAl2O3\t15,5\nFe2O3(T)\t10,8\nCaO\t10,9\nMgO\t6,4\nNa2O\t2,2\nTiO2\t1,1";
  await page.getByLabel("Paste cells").evaluate((box, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, cells);
  await expect(page.locator("sg-result-rows th")).toHaveText([
    "Column",
    "Sample",
    "Typical range",
    "Centre",
    "Status",
  ]);
  await page.getByLabel("Limit, at least").fill("50");
  await page.keyboard.press("Enter");
  await expect(page.getByText("cannot say whether a limit is met")).toBeVisible();
  await expect(page.getByRole("img", { name: /range of each sample/ })).toContainText("limit 50");
});

test("a dropped file that is no table is refused by name", async ({ page }) => {
  await page.goto(`${INDEX}#files/bohme`);
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["%PDF-1.7"], "report.pdf"));
    return transfer;
  });
  await page.locator(".drop-zone").dispatchEvent("drop", { dataTransfer });
  await expect(page.getByRole("alert")).toContainText("This is a PDF, not a table");
  await button(page, "Close").click();
  await button(page, "Try the examples").click();
  await expect(rows(page).first()).toContainText("answered");
});

test("exports and templates are saved", async ({ page }) => {
  await open(page, STONES);
  const lines = (await saved(page, "Export to CSV")).toString().trimEnd().split("\n");
  expect(lines).toHaveLength(5);
  expect(lines[0]).toMatch(/^\ufeffProbe;Rohdichte;σc;Farbe;Böhme;answer;estimate;.*;contribution ucs;/);
  expect(lines[2]).toMatch(/^'=A1;2420;55;beige;80;.*;\d+,\d+;.*;ok;published;measured outside;/);

  const buffer = await saved(page, "Export to Excel");
  await page.locator("input[type=file]").setInputFiles({ name: "again.xlsx", mimeType: "", buffer });
  await expect(page.getByText("Read 4 samples: xlsx")).toBeVisible();
  await button(page, "Close").click();
  expect((await saved(page, "CSV template")).toString()).toContain("Sample,Dry density (g/cm³),");
});

test("100,000 rows scroll to their end, and their export can be cancelled", async ({ page }) => {
  const line = (_: unknown, row: number) => `S${row + 1},${20 + (row % 1500) / 10}`;
  await open(page, ["id,ucs", ...Array.from({ length: 100_000 }, line)].join("\n"));
  await expect(page.getByRole("table", { name: "Results" })).toHaveAttribute("aria-rowcount", "100001", {
    timeout: 90_000,
  });
  await page.locator("sg-result-rows .scroller").evaluate((box) => box.scrollTo(0, box.scrollHeight));
  await button(page, "S100000").scrollIntoViewIfNeeded();
  expect(await rows(page).count()).toBeLessThan(40);

  await button(page, "Export to Excel").click();
  await expect(page.getByRole("progressbar", { name: "Exporting" })).toBeVisible();
  await button(page, "Cancel").click();
  await button(page, "S100000").click();
  await expect(page.getByRole("dialog").locator(".headline")).toHaveText(/\d/);
});

for (const [width, colorScheme] of [
  [360, "dark"],
  [1280, "light"],
] as const) {
  test(`the view is accessible at ${width} px, ${colorScheme}`, async ({ page }) => {
    await page.setViewportSize({ width, height: 800 });
    await page.emulateMedia({ colorScheme });
    await page.goto(`${INDEX}#files/bohme`);
    await expect(button(page, "Choose a file")).toBeVisible();
    await expectAccessible(page);
    await open(page, STONES, "bohme?limit=18");
    await expect(page.getByRole("img", { name: /Contributions of each sample/ })).toBeVisible();
    await page.getByText("Read it differently").click();
    await expectAccessible(page);
    await expectNoSidewaysScroll(page);
  });
}
