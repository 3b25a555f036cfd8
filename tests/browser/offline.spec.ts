/** The one-file page, and the hosted page as an app that updates whole or not at all. */

import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import type { Page } from "@playwright/test";
import {
  CALCULATORS,
  HEADLINE,
  OWN,
  SAMPLES,
  button,
  downloadBy,
  examples,
  gauge,
  headline,
  headlineOf,
  keep,
  keepModel,
  link,
  shelve,
} from "./field-support.ts";
import { product, test as hosted } from "./host.ts";
import type { Files, Host } from "./host.ts";
import { INDEX, expectAccessible, test } from "./support.ts";

/** Saves the file alone in a folder, with the line ends that mail may give it. */
function mailed(text: string): string {
  const file = test.info().outputPath("mailed.html");
  writeFileSync(file, text.replaceAll("\n", "\r\n"));
  return pathToFileURL(file).href;
}

test("the downloaded file holds the calculators and samples, and needs nothing else", async ({ page }) => {
  await page.goto(INDEX);
  const file = mailed((await downloadBy(page, "Download for offline use")).text);
  const requests: string[] = [];
  page.on("request", (request) => request.url().startsWith("data:") || requests.push(request.url()));
  for (const model of CALCULATORS) {
    await page.goto(`${file}#${link(model, { sample: model })}`);
    await expect(headline(page)).toHaveText(headlineOf(model, SAMPLES[model]));
    await button(page, "Keep sample").click();
  }
  await expect(page.getByRole("navigation", { name: "Views" }).getByRole("link")).toHaveText([
    /^Calculator/,
    /^Samples/,
  ]);
  await expect(page.locator('a[href*="train"]')).toHaveCount(0);
  await expect(page.locator(".mark")).toHaveCSS("width", "26px");
  await expectAccessible(page);

  await page.getByRole("link", { name: "Samples" }).click();
  expect(JSON.parse((await downloadBy(page, "Export")).text).samples).toHaveLength(3);
  await page.goto(`${file}#how/${link("bohme")}`);
  await expect(headline(page)).toHaveText(HEADLINE);
  expect(requests.filter((url) => !url.startsWith(file))).toEqual([]);
});

test("it carries a user's model, whose text stays text, to another machine", async ({ page, browser }) => {
  await page.goto(INDEX);
  await shelve(page, OWN.file, OWN.values);
  await expect(page.getByLabel("Grain size")).toBeVisible();
  await expect(page.getByText("The file will hold your model")).toBeVisible();
  const { text } = await downloadBy(page, "Download for offline use");

  const other = await browser.newPage({ offline: true });
  await other.goto(mailed(text));
  const model = gauge.open(OWN.file);
  await expect(other.getByRole("heading", { level: 2 })).toHaveText(model.description.title);
  for (const [name, value] of Object.entries(OWN.values))
    await other.getByLabel(name, { exact: true }).fill(value);
  await other.reload();
  await expect(headline(other)).toHaveText(headlineOf(model, OWN.values));

  await other.goto("about:blank");
  await other.goto(mailed(text.replace('"floor":0', '"floor":1')));
  await expect(other.getByRole("alert")).toContainText("changed or damaged");
  await other.close();
});

const NEXT = "0000beef";
const SCRIPTS = ["pkg/widget.js", "pkg/page.js", "pkg/lab.js"];

/** The product as its next build would be. Each script tells the page that it is the new one. */
function nextBuild(build: string): Files {
  const hash = (content: string | Buffer) => createHash("sha256").update(content).digest("base64");
  const files = product();
  let worker = String(files.get("pkg/service-worker.js")).replaceAll(build, NEXT);
  for (const name of SCRIPTS) {
    const old = String(files.get(name));
    const next = `${old.replaceAll(build, NEXT)};(globalThis.renewed ??= []).push("${name}");`;
    files.set(name, next);
    worker = worker.replace(hash(old), hash(next));
  }
  return files.set("pkg/service-worker.js", worker);
}

/** Opens the app until it is ready for flight mode, and gives its build. */
async function install(page: Page, host: Host): Promise<string> {
  // A long life in the browser's own cache is the hard case for an update.
  host.headers["cache-control"] = "max-age=86400";
  await page.goto(`${host.url}#${link("bohme")}`);
  await expect(page.locator(".version")).toHaveText(
    /^Version \d+\.\d+\.\d+, build \w{8} · Ready to work offline/,
  );
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  return /build (\w+)/.exec(await page.locator(".version").innerText())?.[1] ?? "";
}

/** Reloads with the host out of reach, uses every script, and gives those that are new. */
async function renewedInFlight(page: Page, host: Host): Promise<string[]> {
  host.isReachable = false;
  await page.goto("about:blank");
  await page.goto(`${host.url}index.html#${link("bohme")}`);
  await expect(headline(page)).toHaveText(HEADLINE);
  await page.getByRole("link", { name: "Files" }).click();
  await expect(page.locator("sg-files-view")).toBeAttached();
  const renewed = await page.evaluate<string[]>("globalThis.renewed ?? []");
  host.isReachable = true;
  return renewed;
}

/** Looks for an update, and gives the state in which the attempt ends. */
const attemptUpdate = (page: Page) =>
  page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing ?? registration.waiting;
    while (worker?.state === "installing") await new Promise((resolve) => (worker.onstatechange = resolve));
    return worker?.state ?? "redundant";
  });

hosted(
  "the hosted page can be installed, and works in flight mode",
  async ({ page, context, host, complaints }) => {
    host.headers["content-security-policy"] = examples("field.md", "")[0]?.trim() ?? "";
    host.redirects.set("index.html", host.url);
    await install(page, host);
    const session = await context.newCDPSession(page);
    const { errors, manifest } = await session.send("Page.getAppManifest");
    expect([errors, manifest.scope]).toEqual([[], host.url]);
    const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
    // A test's browser is always private.
    expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
    await page.getByRole("link", { name: "How it works" }).click();
    await expect(page.locator("sg-how-view svg").first()).toBeVisible();
    await page.getByRole("link", { name: "Calculator" }).first().click();
    expect(complaints).toEqual([]);

    await context.setOffline(true);
    expect(await renewedInFlight(page, host)).toEqual([]);
    host.isReachable = false;
    expect((await downloadBy(page, "Download for offline use")).text).toContain("data-standalone");
    await page.goto(manifest.startUrl ?? "");
    await expect(headline(page)).toHaveText(HEADLINE);
    await expect(button(page, "Update")).toBeHidden();
  },
);

hosted("a new version is announced, and replaces the old one whole when asked", async ({ page, host }) => {
  const build = await install(page, host);
  host.files = nextBuild(build);
  await page.reload();
  await expect(page.getByText("A new version of Stonegauge is ready")).toBeVisible();
  await expect(page.locator(".version")).toContainText(build);
  await expectAccessible(page);
  await page.getByRole("link", { name: "Files" }).click();
  await expect(page.locator("sg-files-view")).toBeAttached();
  expect(await page.evaluate("globalThis.renewed")).toBeUndefined();

  await page.getByRole("link", { name: "Calculator" }).first().click();
  await button(page, "Update").click();
  await expect(page.locator(".version")).toContainText(NEXT);
  await expect(headline(page)).toHaveText(HEADLINE);
  await expect(button(page, "Update")).toBeHidden();
  expect(await renewedInFlight(page, host)).toEqual(SCRIPTS);
  expect(await page.evaluate(() => caches.keys())).toEqual([expect.stringContaining(NEXT)]);
});

hosted("models, samples and what was being typed outlast an update", async ({ page, host }) => {
  host.files = nextBuild(await install(page, host));
  await keepModel(page, OWN.file, OWN.values);
  await keep(page, "North");
  expect(await attemptUpdate(page)).toBe("installed");
  await page.getByLabel("Grain size").fill("5");
  await button(page, "Update").click();
  await expect(page.locator(".version")).toContainText(NEXT);

  const model = gauge.open(OWN.file);
  await expect(headline(page)).toHaveText(headlineOf(model, { ...OWN.values, "Grain size": 5 }));
  await page.getByRole("link", { name: "Samples" }).click();
  await expect(page.getByRole("listitem")).toContainText(headlineOf(model, OWN.values));
});

hosted(
  "an interrupted deployment leaves the old version whole, until it is finished",
  async ({ page, host }) => {
    const next = nextBuild(await install(page, host));
    const faults: ((files: Files) => unknown)[] = [
      (files) => files.delete("pkg/lab.js"),
      (files) => files.set("pkg/widget.js", product().get("pkg/widget.js") ?? ""),
      (files) => files.set("pkg/page.js", String(next.get("pkg/page.js")).slice(0, 5000)),
    ];
    for (const fault of faults) {
      fault((host.files = new Map(next)));
      expect(await attemptUpdate(page)).toBe("redundant");
      await expect(button(page, "Update")).toBeHidden();
      expect(await renewedInFlight(page, host)).toEqual([]);
    }
    host.files = next;
    expect(await attemptUpdate(page)).toBe("installed");
    await button(page, "Update").click();
    await expect(page.locator(".version")).toContainText(NEXT);
    expect(await renewedInFlight(page, host)).toEqual(SCRIPTS);
  },
);

hosted(
  "a tab that another has overtaken is not reloaded, and mixes no versions",
  async ({ page, context, host }) => {
    const build = await install(page, host);
    host.files = nextBuild(build);
    const other = await context.newPage();
    await other.goto(host.url);
    await button(other, "Update").click();
    await expect(other.locator(".version")).toContainText(NEXT);

    await expect(page.locator(".version")).toContainText(build);
    await page.getByRole("link", { name: "Files" }).click();
    await expect(page.getByRole("alert")).toContainText("Reload the page");
    await button(page, "Update").click();
    await expect(page.locator("sg-files-view")).toBeAttached();
    expect(await page.evaluate("globalThis.renewed")).toEqual(SCRIPTS);
  },
);

hosted("the app recovers when its cache has been emptied", async ({ page, host }) => {
  await install(page, host);
  await page.evaluate(async () => Promise.all((await caches.keys()).map((name) => caches.delete(name))));
  await page.reload();
  await page.waitForFunction(() => document.querySelector("stone-gauge"));
  await expect.poll(() => page.evaluate(async () => Boolean(await caches.match("pkg/lab.js")))).toBe(true);
  expect(await renewedInFlight(page, host)).toEqual([]);
});
