/** What the device keeps: through reloads, bookmarks, other tabs and storage that fails. */

import { expect } from "@playwright/test";
import {
  HEADLINE,
  OWN,
  SAMPLES,
  button,
  downloadBy,
  gauge,
  headline,
  headlineOf,
  keep,
  keepModel,
  link,
  view,
} from "./field-support.ts";
import { test as hosted } from "./host.ts";
import { INDEX, expectAccessible, test } from "./support.ts";

const OWN_HEADLINE = headlineOf(gauge.open(OWN.file), OWN.values);

test("inputs survive an instant reload, a change of calculator and a fresh start", async ({ page }) => {
  await page.goto(`${INDEX}#${link("soundness")}`);
  await page.getByRole("link", { name: "Abrasion" }).click();
  await page.getByLabel("Dry density").pressSequentially("2,69");
  await page.getByLabel("Your limit").pressSequentially("18");
  await page.reload();
  await expect(page.getByLabel("Dry density")).toHaveValue("2,69");
  await expect(page.getByLabel("Your limit")).toHaveValue("18");

  await page.goto("about:blank");
  await page.goto(INDEX);
  await expect(page.getByLabel("Dry density")).toHaveValue("2,69");
  await page.getByRole("link", { name: "Soundness" }).click();
  await expect(headline(page)).toHaveText(headlineOf("soundness", SAMPLES.soundness));
});

test("a link shows its own values and none that were typed before", async ({ page }) => {
  await page.goto(`${INDEX}#${link("bohme", { sample: "Old" })}`);
  await expect(headline(page)).toHaveText(HEADLINE);
  await page.goto("about:blank");
  await page.goto(`${INDEX}#bohme?density=2.3`);
  await expect(headline(page)).toHaveText(headlineOf("bohme", { density: 2.3 }));
  await expect(page.getByLabel("Sample name")).toHaveValue("");
});

test("the last keystroke outlasts the closing of the tab, and Back returns to it", async ({
  page,
  context,
}) => {
  const closing = await context.newPage();
  // With the clock stopped, no pause in typing ever comes.
  await closing.clock.install({ time: 0 });
  await closing.goto(INDEX);
  await closing.getByLabel("Dry density").waitFor();
  await closing.clock.pauseAt(3_600_000);
  await closing.getByLabel("Dry density").pressSequentially("2.5");
  await view(closing, "Samples").click();
  await closing.goBack();
  await expect(closing.getByLabel("Dry density")).toHaveValue("2.5");
  await closing.getByLabel("Dry density").fill("2.55");
  await closing.close();

  await page.goto(INDEX);
  await expect(page.getByLabel("Dry density")).toHaveValue("2.55");
});

test("a bookmark that names no sample leaves the last one as it was", async ({ page }) => {
  await page.goto(`${INDEX}#${link("bohme", { sample: "North" })}`);
  await expect(headline(page)).toHaveText(HEADLINE);
  for (const bookmark of ["samples", "embed/bohme", "bohme"]) {
    await page.goto("about:blank");
    await page.goto(`${INDEX}#${bookmark}`);
    await view(page, "Calculator").click();
    await expect(headline(page)).toHaveText(HEADLINE);
    await expect(page.getByLabel("Sample name")).toHaveValue("North");
  }
  await button(page, "Clear").click();
  await page.reload();
  await expect(headline(page)).toHaveText("Enter test results");
});

hosted(
  "two tabs lose none of each other's samples, nor change each other's inputs",
  async ({ page, context, host }) => {
    const other = await context.newPage();
    await page.goto(`${host.url}#${link("bohme")}`);
    await other.goto(`${host.url}#bohme?density=2.3`);
    await Promise.all([keep(page, "First"), keep(other, "Second")]);
    await view(page, "Samples").click();
    await expect(page.locator(".kept .name b")).toHaveCount(2);
    await keep(other, "Third");
    await expect(page.locator(".kept .name b")).toHaveCount(3);
    await view(page, "Calculator").click();
    await expect(headline(page)).toHaveText(HEADLINE);
  },
);

const STORAGE_FAULTS = {
  denied() {
    const get = () => {
      throw new DOMException("Access is denied for this document.", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage", "indexedDB"])
      Object.defineProperty(window, name, { get });
  },
  full() {
    for (let size = 1 << 22, count = 0; size >= 1; count++) {
      try {
        localStorage.setItem(String(count), "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  },
};

for (const [fault, cause] of Object.entries(STORAGE_FAULTS)) {
  test(`with storage ${fault}, it answers, says that nothing is kept, and still exports`, async ({
    page,
  }) => {
    await page.addInitScript(`(function ${cause.toString()})()`);
    await page.goto(`${INDEX}#${link("bohme")}`);
    await expect(headline(page)).toHaveText(HEADLINE);
    await expect(page.getByText("nothing is kept")).toBeVisible();
    await keep(page, "North");
    await expect(page.getByText("held until this page closes")).toBeVisible();
    await view(page, "Samples").click();
    expect(JSON.parse((await downloadBy(page, "Export")).text).samples[0].values).toEqual(SAMPLES.bohme);

    const asked = page.waitForEvent("dialog");
    await page.close({ runBeforeUnload: true });
    const dialog = await asked;
    expect(dialog.type()).toBe("beforeunload");
    // Chromium may crash if its context is closed with the question open.
    await dialog.dismiss();
  });
}

test("a model larger than local storage is kept, and leaves room for samples", async ({ page }) => {
  await page.goto(INDEX);
  await keepModel(page, OWN.file + " ".repeat(6 << 20), OWN.values);
  await keep(page, "North");
  await expect(page.getByText("kept on this device.")).toBeVisible();
  await page.goto("about:blank");
  await page.goto(INDEX);
  await expect(headline(page)).toHaveText(OWN_HEADLINE);
});

test("a model that cannot be kept says so where it is used, and offers its file", async ({ page }) => {
  await page.addInitScript(`(function ${STORAGE_FAULTS.denied.toString()})()`);
  await page.goto(INDEX);
  await keepModel(page, OWN.file, OWN.values);
  await expect(headline(page)).toHaveText(OWN_HEADLINE);
  await expect(page.getByText("goes when the page closes")).toBeVisible();
  expect((await downloadBy(page, "Save its file")).text).toBe(OWN.file);
  await expectAccessible(page);
});
