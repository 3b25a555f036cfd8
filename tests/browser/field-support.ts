/** Samples, files and steps that the tests of portals and of the field share. */

import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import type { Page } from "@playwright/test";
import { PDFDocument } from "pdf-lib";
import { load } from "../../pkg/index.js";

/** The core in Node: what every page must agree with. */
export const gauge = await load();

export const SAMPLES = {
  bohme: { density: "2.69", vp: "6.47", ucs: "109.7" },
  psv: { SiO2: "52.68", Al2O3: "15.45", Fe2O3: "10.83", CaO: "10.86", MgO: "6.37", Na2O: "2.2", K2O: "0.63" },
  soundness: { density: "2.7", absorption: "0.46", la: "19" },
};

export const CALCULATORS = Object.keys(SAMPLES) as (keyof typeof SAMPLES)[];

export const kept = (name: string) => readFileSync(`tests/browser/kept/${name}`, "utf8");

export const OWN = {
  file: kept("awkward-model.json"),
  values: { "Grain size": "4", "a=b": "5", sample: "6" },
};

export const SCRIPT = '<script src="pkg/widget.js"></script>';

export function headlineOf(...call: Parameters<typeof gauge.predict>): string {
  const { shown, notes } = gauge.predict(...call);
  if (!shown) throw new Error(notes.map(({ message }) => message).join(" "));
  return shown.headline;
}

export const HEADLINE = headlineOf("bohme", SAMPLES.bohme);

export const pairs = (values: object) =>
  Object.entries(values)
    .map((pair) => pair.join("="))
    .join(";");

export const element = (attributes = "", model: keyof typeof SAMPLES = "bohme") =>
  `<stone-gauge model="${model}" values="${pairs(SAMPLES[model])}" ${attributes}></stone-gauge>`;

export const link = (model: keyof typeof SAMPLES, more = {}) =>
  `${model}?${new URLSearchParams({ ...SAMPLES[model], ...more })}`;

export const headline = (page: Page) => page.locator("stone-gauge:visible .headline");

export const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });

export const pageCount = async (pdf: Uint8Array) => (await PDFDocument.load(pdf)).getPageCount();

/** The code blocks of one language in a page of docs/. */
export function examples(doc: string, language: string): string[] {
  const blocks = readFileSync(`docs/${doc}`, "utf8").matchAll(/^```(\w*)\n(.*?)^```/gms);
  return [...blocks].filter((block) => block[1] === language).map((block) => block[2] ?? "");
}

export async function downloadBy(page: Page, name: string | RegExp) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).first().click()]);
  return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
}

/** Puts a model file on the shelf, as the training view does, and shows it in the calculator. */
export async function shelve(page: Page, file: string, values: Record<string, string>) {
  await page
    .locator("sg-calculator-view")
    .evaluate((view, { file, values }) => view.app.go({ model: view.app.shelf.add(file).key, values }), {
      file,
      values,
    });
}

export const view = (page: Page, name: string) =>
  page.getByRole("navigation", { name: "Views" }).getByRole("link", { name });

export async function keep(page: Page, name: string) {
  await page.getByLabel("Sample name").fill(name);
  await button(page, "Keep sample").click();
}

/** As `shelve`, and waits until the device has kept the model or refused it. */
export async function keepModel(page: Page, file: string, values: Record<string, string>) {
  const calculator = page.locator("sg-calculator-view");
  await calculator.evaluate(
    ({ app }, { file, values }) => app.go({ model: app.shelf.keep(file).key, values }),
    { file, values },
  );
  await expect
    .poll(() => calculator.evaluate(({ app: { shelf } }) => !shelf.isAtRisk || shelf.refused.length > 0))
    .toBe(true);
}

/** Adds raw records to the device's store of models, and gives all that it then holds. */
export function modelRecords(page: Page, added: Record<string, unknown> = {}) {
  return page.evaluate(async (added) => {
    const result = <T>(request: IDBRequest<T>) =>
      new Promise<T>((resolve) => (request.onsuccess = () => resolve(request.result)));
    const transaction = (await result(indexedDB.open("stonegauge"))).transaction("models", "readwrite");
    const store = transaction.objectStore("models");
    for (const [key, record] of Object.entries(added)) store.put(record, key);
    const [keys, records] = [store.getAllKeys(), store.getAll()];
    await new Promise((resolve) => (transaction.oncomplete = resolve));
    return Object.fromEntries(keys.result.map((key, at) => [key, records.result[at] as unknown])) as object;
  }, added);
}

export async function paste(page: Page, name: string, text: string) {
  await page.locator(`input[name="${name}"]`).evaluate((input, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}
