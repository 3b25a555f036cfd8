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

const results = (page: Page) => page.locator("section[aria-label=Results]");
const answer = (page: Page) => button(page, /^Answer \d/).click();

async function show(page: Page, text: string, route = "bohme") {
  await page.goto(`${INDEX}#files/${route}`);
  const file = { name: "stones.csv", mimeType: "text/csv", buffer: Buffer.from(text) };
  await page.locator("input[type=file]").setInputFiles(file);
}

async function open(page: Page, text: string, route = "bohme") {
  await show(page, text, route);
  await answer(page);
}

async function saved(page: Page, name: string): Promise<Buffer> {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFile(await download.path());
}

test("a file is explained, and each row gets a result", async ({ page }) => {
  await show(page, STONES);
  const reading = page.getByRole("region", { name: "The file" });
  for (const text of ["header in row 3", "Skipped row 8: a summary", "1 in kg/m³", "Probe · Farbe"]) {
    await expect(reading).toContainText(text);
  }
  await expect(results(page)).toBeHidden();
  await button(page, "Answer 4 samples").press("Enter");
  await expect(names(page)).toHaveText(["007", "=A1", "<b>x</b>", "Çatalca"]);
  await expect(results(page)).toBeFocused();
  await expect(results(page)).toContainText(/published.*version \w{16}/s);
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

test("a row's calculator takes no US units from the page, and closes with its view", async ({ page }) => {
  await page.goto(`${INDEX}#bohme`);
  await page.getByLabel("Units").selectOption("us");
  await open(page, STONES, "bohme?units=us");
  await button(page, "007").click();
  await expect(page.getByRole("dialog").getByLabel("Compressive strength, MPa")).toHaveValue("110");
  await page.goBack();
  await expect(page.locator("dialog")).toHaveCount(0);
  await button(page, "Clear").click();
});

test("the first click on Export takes the limit that was just typed", async ({ page }) => {
  await open(page, STONES);
  await page.getByLabel("Limit, at most").pressSequentially("17.5");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Export to CSV").click({ delay: 150 }),
  ]);
  const first = await readFile(await download.path(), "utf8");
  expect(first).toMatch(/clears|straddles|misses/);
  await expect(page).toHaveURL(/limit=17.5/);
  expect((await saved(page, "Export to CSV")).toString()).toBe(first);
});

test("a doubt is settled by choosing the column and its unit", async ({ page }) => {
  await show(page, "id,UCS,σc\nA,5,1020\n");
  await expect(page.getByRole("alert")).toContainText("“UCS” (column B) and “σc” (column C)");
  await expect(button(page, "Answer 1 sample")).toBeDisabled();
  await page.getByLabel("Column for Compressive strength").selectOption("C: σc");
  await answer(page);
  await expect(rows(page)).toContainText("not physically possible");
  await page.getByLabel("Unit of Compressive strength").selectOption("kgf/cm²");
  await answer(page);
  await expect(rows(page).locator(".is-status")).toHaveText(/answered/);
});

test("a double click on the button does no more than one", async ({ page }) => {
  await show(page, STONES);
  await button(page, "Answer 4 samples").dblclick();
  await expect(rows(page)).toHaveCount(4);
  await expect(page.getByLabel("Answer outside")).not.toBeChecked();
});

test("results go as soon as the reading changes", async ({ page }) => {
  await show(page, STONES);
  await page.getByText("Read it differently").click();
  const changes = [
    () => page.getByLabel("Column for Dry density").selectOption("No column"),
    () => page.getByLabel("Unit of Compressive strength").selectOption("kgf/cm²"),
    () => page.getByRole("combobox", { name: "Decimal mark" }).selectOption("Comma: 2,65"),
    () => page.getByLabel("Answer outside").check(),
    () => page.locator("input[type=file]").setInputFiles("tests/table/files/laboratory.xls"),
  ];
  for (const change of changes) {
    await answer(page);
    await expect(rows(page).first()).toBeVisible();
    await change();
    await expect(button(page, /^Answer \d/)).toBeEnabled();
    await expect(results(page)).toBeHidden();
  }
});

test("a sample outside the model's data is answered only on request", async ({ page }) => {
  await open(page, "id,ucs\nA,100\nB,400\n");
  await expect(rows(page).locator(".is-status")).toHaveText([/answered/, /refused/]);
  await page.getByLabel("Answer outside").check();
  await answer(page);
  await button(page, "Extrapolated 1").click();
  const estimate = await rows(page).filter({ hasText: "extrapolated" }).locator(".is-estimate").innerText();
  await rows(page).click();
  await expect(page.getByRole("dialog").locator(".headline")).toHaveText(estimate);
  await page.keyboard.press("Escape");
  await show(page, "id,ucs\nC,400\n");
  await expect(page.getByLabel("Answer outside")).not.toBeChecked();
});

test("an input can have one value for all rows", async ({ page }) => {
  await show(page, "id,density,absorption\nA,2.65,0.8\nB,2.6,1.2\n", "soundness");
  await page.getByLabel("Column for Los Angeles").selectOption("One value");
  await expect(button(page, "Answer 2 samples")).toBeDisabled();
  await page.getByLabel(/Los Angeles.* of every sample/).fill("25,5");
  await page.getByLabel("Column for Rock").selectOption("One value");
  await answer(page);
  expect((await saved(page, "Export to CSV")).toString()).toMatch(/\nB,2.6,1.2,25.5,limestone,.*,ok,/);
});

test("a workbook's sheet and header can be changed", async ({ page }) => {
  await page.goto(`${INDEX}#files/bohme`);
  await page.locator("input[type=file]").setInputFiles("tests/table/files/laboratory.ods");
  await expect(page.getByLabel("Header row")).toHaveValue("3");
  await page.getByLabel("Header row").fill("2");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("Row 2 is empty");
  await page.getByRole("combobox", { name: "Sheet" }).selectOption("Deckblatt");
  await expect(page.getByRole("alert")).toContainText("No column is an input");
  await page.getByRole("combobox", { name: "Sheet" }).selectOption("Ergebnisse");
  await answer(page);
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
  await expect(page.getByText("so the calculator is now")).toBeVisible();
  await answer(page);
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
  expect((await saved(page, "Export to TSV")).toString()).toContain("\t52,7\t");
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
  await answer(page);
  await expect(rows(page).first()).toContainText("answered");
});

test("a damaged workbook gets one message, and the next file is read", async ({ page }) => {
  // No file is known that still makes a reader panic, so the worker is made to trap as it would.
  await page.addInitScript(() => {
    const trap = `File.prototype.slice = function (...range) {
      if (this.name === "trap.xls") throw new WebAssembly.RuntimeError("unreachable");
      return Blob.prototype.slice.apply(this, range);
    };`;
    const create = URL.createObjectURL.bind(URL);
    URL.createObjectURL = (blob) => create(new Blob([trap, blob as Blob], { type: "text/javascript" }));
  });
  await page.goto(`${INDEX}#files/bohme`);
  const whole = await readFile("tests/table/files/laboratory.xls");
  const choose = (name: string, buffer: Buffer) =>
    page.locator("input[type=file]").setInputFiles({ name, mimeType: "", buffer });
  for (const name of ["cut.xls", "trap.xls"]) {
    await choose(name, whole.subarray(0, whole.length / 2));
    await expect(page.getByRole("alert")).toHaveText(/is damaged.*open it in a spreadsheet/);
    await choose("whole.xls", whole);
    await answer(page);
    await expect(names(page)).toHaveText(["007", "=A1", "Çatalca"]);
  }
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

test("100,000 rows scroll to their end, and their answers and export can be cancelled", async ({ page }) => {
  const line = (_: unknown, row: number) => `S${row + 1},${20 + (row % 1500) / 10}`;
  await open(page, ["id,ucs", ...Array.from({ length: 100_000 }, line)].join("\n"));
  await button(page, "Cancel").click();
  await expect(button(page, /^Answer 100/)).toBeFocused();
  await expect(results(page)).toBeHidden();
  await answer(page);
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
