/** The element on pages that are strict or untidy. Updates are in offline.spec.ts. */

import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import {
  CALCULATORS,
  HEADLINE,
  OWN,
  SAMPLES,
  SCRIPT,
  button,
  element,
  gauge,
  headline,
  headlineOf,
  kept,
  link,
} from "./field-support.ts";
import { test } from "./host.ts";

const STRICT = "script-src 'self' 'wasm-unsafe-eval'; style-src 'self'";

for (const policy of [
  STRICT,
  `default-src 'none'; img-src 'self'; ${STRICT}; require-trusted-types-for 'script'`,
]) {
  test(`it works and is styled under ${policy}`, async ({ page, host, complaints }) => {
    host.headers = { "content-security-policy": policy };
    await host.portal(page, SCRIPT + CALCULATORS.map((model) => element('limit="18"', model)).join(""));
    await expect(headline(page)).toHaveText(CALCULATORS.map((model) => headlineOf(model, SAMPLES[model])));
    await expect(page.locator(".gauge").first()).toHaveCSS("display", "grid");
    await expect(page.locator(".grade").first()).toHaveCSS("border-radius", "99px");
    expect((await page.locator(".band").first().boundingBox())?.width).toBeGreaterThan(20);

    await page.goto(`${host.url}pkg/embed.html#values=density=2.69`);
    await expect(headline(page)).toHaveText(/^\d/);
    expect(complaints).toEqual([]);
  });
}

test("the page's own calculator, samples and Embed view work under the strict policy", async ({
  page,
  host,
  complaints,
}) => {
  host.headers = { "content-security-policy": `default-src 'self'; img-src 'self' data:; ${STRICT}` };
  await page.goto(`${host.url}#${link("bohme", { sample: "A" })}`);
  await button(page, "Keep sample").click();
  await page.getByRole("link", { name: "Samples" }).click();
  await expect(page.getByRole("listitem")).toContainText(HEADLINE);
  await page.getByRole("link", { name: "Embed" }).click();
  await expect(headline(page)).toHaveText(HEADLINE);
  await expect(page.getByText("Ready to work offline")).toBeVisible();
  expect(complaints).toEqual([]);
});

test("a policy that forbids wasm is answered with the keyword to add", async ({ page, host }) => {
  host.headers = { "content-security-policy": "script-src 'self'; style-src 'self'" };
  await host.portal(page, SCRIPT + element());
  await expect(page.getByRole("alert")).toContainText("Add 'wasm-unsafe-eval' to its script-src directive");
});

test("a policy that forbids fetching is answered with the way round it", async ({ page, host }) => {
  host.headers = { "content-security-policy": `${STRICT}; connect-src 'none'` };
  host.files.set("own.json", OWN.file);
  const inline = `<script type="application/json">${readFileSync("models/bohme.json", "utf8")}</script>`;
  await host.portal(
    page,
    `${SCRIPT}<stone-gauge src="own.json"></stone-gauge><stone-gauge values="density=2.69">${inline}</stone-gauge>`,
  );
  await expect(page.getByRole("alert")).toContainText('<script type="application/json">');
  await expect(headline(page)).toHaveText(/^\d/);
});

test("it makes no request, sets no cookie and stores nothing", async ({ page, context, host }) => {
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url().replace(host.url, "")));
  await host.portal(page, SCRIPT + CALCULATORS.map((model) => element("", model)).join(""));
  for (const examples of await page.locator("stone-gauge").all()) {
    await examples.getByLabel("Example").selectOption({ index: 1 });
  }
  await expect(headline(page)).toHaveText([/^\d/, /^\d/, /^\d/]);
  expect(requests.filter((name) => name !== "pkg/icon.svg")).toEqual(["portal.html", "pkg/widget.js"]);
  expect(await context.storageState({ indexedDB: true })).toEqual({ cookies: [], origins: [] });
  expect(await page.evaluate(() => sessionStorage.length)).toBe(0);
});

test("the script may come twice, and two elements keep apart", async ({ page, host, complaints }) => {
  await host.portal(page, SCRIPT + element() + SCRIPT + element());
  await page.getByLabel("Dry density").last().fill("2.5");
  await expect(headline(page)).toHaveText([
    HEADLINE,
    headlineOf("bohme", { ...SAMPLES.bohme, density: 2.5 }),
  ]);
  expect(complaints).toEqual([]);
});

test("an element that is removed and put back keeps its values and still answers", async ({ page, host }) => {
  await host.portal(page, element() + SCRIPT);
  await page.getByLabel("Dry density").fill("2.5");
  await page.locator("stone-gauge").evaluate(async (gauge) => {
    gauge.remove();
    await new Promise(requestAnimationFrame);
    document.body.append(gauge);
  });
  await page.getByLabel("Compressive strength").fill("90");
  await expect(headline(page)).toHaveText(headlineOf("bohme", { density: 2.5, vp: 6.47, ucs: 90 }));
});

test("contributions add up in output units: log target, clipping, a tree's threshold", async ({
  page,
  host,
}) => {
  const trees = kept("trees-model.json");
  const { features, thresholds } = JSON.parse(trees).model.predictor.trees;
  const onThresholds = { a: thresholds[features.indexOf(0)], b: thresholds[features.indexOf(1)] };
  expect(gauge.model("bohme").description.scale).toBe("log");
  const cases = [
    [OWN.file, { "Grain size": 1, "a=b": 9, sample: 1.1 }],
    [trees, onThresholds],
    [readFileSync("models/bohme.json", "utf8"), SAMPLES.bohme],
  ] as const;

  await host.portal(page, SCRIPT);
  const answers = await page.evaluate(async (cases) => {
    const gauge = await Stonegauge.load();
    return cases.map(([file, values]) => gauge.open(file).predict(values, { extrapolate: true }));
  }, cases);
  expect(answers[0].estimate, "clipped").toBe(0);
  for (const { baseline, contributions, estimate } of answers) {
    expect(contributions.reduce((sum, part) => sum + part.contribution, baseline)).toBeCloseTo(estimate, 9);
  }
});
