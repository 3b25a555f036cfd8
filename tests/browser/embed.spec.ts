/** What a portal can do with the element, the iframe page and the Embed view. */

import { expect } from "@playwright/test";
import type { Page } from "@playwright/test";
import {
  CALCULATORS,
  HEADLINE,
  OWN,
  SAMPLES,
  SCRIPT,
  button,
  downloadBy,
  element,
  examples,
  gauge,
  headline,
  headlineOf,
  link,
  pairs,
  shelve,
} from "./field-support.ts";
import { test } from "./host.ts";
import { expectAccessible, expectNoSidewaysScroll } from "./support.ts";

const OWN_HEADLINE = headlineOf(gauge.open(OWN.file), OWN.values);

test("every HTML example in the manual gives an answer", async ({ page, host, complaints }) => {
  host.files.set("quarry.json", OWN.file);
  const snippets = examples("embedding.md", "html");
  expect(snippets.length).toBeGreaterThanOrEqual(5);
  for (const snippet of snippets) {
    await host.portal(page, snippet);
    const root = snippet.includes("<iframe") ? page.frameLocator("iframe") : page;
    if (snippet.includes("quarry.json")) {
      for (const [name, text] of Object.entries(OWN.values)) await root.getByLabel(name).fill(text);
    }
    await expect(root.locator(".headline")).toHaveText(/^\d/);
    if (snippet.includes("<output")) await expect(page.locator("output")).toHaveText(/ to .*illustrative/);
    if (snippet.includes("<style")) {
      await expect(page.locator(".headline")).toHaveCSS("font-family", /Georgia/);
      await expect(page.locator(".band")).toHaveCSS("stroke", "rgb(122, 31, 92)");
    }
  }
  expect(complaints).toEqual([]);
});

test("attributes set the values, units, limit, locks, theme and form", async ({ page, host }) => {
  const attributes =
    'values="density=168;ucs=110 MPa" units="us" limit="30" locked="Density limit" theme="dark"';
  await host.portal(page, `${SCRIPT}<stone-gauge ${attributes}></stone-gauge>`);
  await expect(headline(page)).toHaveText(headlineOf("bohme", { density: "168 lb/ft3", ucs: 110 }));
  await expect(page.locator(".detail")).toContainText("the limit");
  await expect(page.locator(".gauge")).toHaveCSS("background-color", "rgb(25, 29, 33)");
  await expect(page.getByLabel("Dry density, lb/ft³")).not.toBeEditable();
  await expect(page.getByLabel("Your limit")).not.toBeEditable();

  await button(page, "Clear").click();
  await expect(page.getByLabel("Compressive strength")).toHaveValue("");
  await expect(page.getByLabel("Dry density")).toHaveValue("168");

  await page.locator("stone-gauge").evaluate((gauge) => gauge.toggleAttribute("compact"));
  await expect(page.getByText("What moves the answer")).toBeHidden();
  await expect(page.locator(".grade")).toBeVisible();
});

test("results reach the document, also when a framework sets values as text", async ({ page, host }) => {
  const listen =
    "<script>heard = []; addEventListener('result', (event) => heard.push(event.detail))</script>";
  await host.portal(page, listen + SCRIPT + element());
  await expect(headline(page)).toHaveText(HEADLINE);
  await page.locator("stone-gauge").evaluate((gauge) => Object.assign(gauge, { values: "density=2.3" }));
  await expect(page.getByLabel("Dry density")).toHaveValue("2.3");
  const expected = [SAMPLES.bohme, { density: "2.3" }].map((values) => gauge.predict("bohme", values));
  expect(await page.evaluate("heard")).toEqual(expected);
});

for (const loading of ["", "defer"]) {
  test(`a slow <script ${loading}> below the element hears the first result`, async ({ page, host }) => {
    await page.route("**/late.js", async (route) => {
      await page.waitForFunction(() => document.querySelector("stone-gauge")?.result);
      const body = "addEventListener('result', ({ detail }) => (document.title = detail.shown.headline))";
      await route.fulfill({ body, contentType: "text/javascript" });
    });
    await host.portal(page, `${SCRIPT}${element()}<script ${loading} src="late.js"></script>`);
    await expect(page).toHaveTitle(HEADLINE);
  });
}

test("a model that is slow to explain answers at once, and is explained in a pause", async ({
  page,
  host,
}) => {
  await page.clock.install({ time: 0 });
  await host.portal(page, SCRIPT + element());
  await expect(headline(page)).toHaveText(HEADLINE);
  await page.clock.pauseAt(3_600_000);
  await page.evaluate(`
    heard = [];
    addEventListener("result", ({ detail }) => heard.push(detail));
    let now = 0;
    performance.now = () => (now += 100);
  `);
  for (const density of ["2.6", "2.5", "2.4"]) await page.getByLabel("Dry density").fill(density);
  const values = { ...SAMPLES.bohme, density: "2.4" };
  await expect(headline(page)).toHaveText(headlineOf("bohme", values));
  await expect(page.locator(".bar")).toHaveCount(0);
  await page.clock.runFor(1000);
  await expect(page.locator(".bar")).toHaveCount(3);
  expect(await page.evaluate("heard.at(-1)")).toEqual(gauge.predict("bohme", values));
  expect(await page.evaluate("heard.every(({ contributions }) => contributions.length === 3)")).toBe(true);
});

test("a model that cannot be had is named, with the cause", async ({ page, host }) => {
  host.files.set("cut.json", OWN.file.slice(0, 500));
  await host.portal(
    page,
    SCRIPT +
      ['model="granite"', 'src="absent.json"', 'src="cut.json"']
        .map((source) => `<stone-gauge ${source}></stone-gauge>`)
        .join(""),
  );
  await expect(page.getByRole("alert")).toHaveText([
    /granite.*not a built-in/,
    /absent\.json.*404/,
    /cut short/,
  ]);
});

/** The box and the type of everything that the element draws. */
const layout = (page: Page) =>
  page.locator(".gauge").evaluate((root) => {
    const origin = root.getBoundingClientRect();
    return [...root.querySelectorAll(".result *, label, input, button, select, th")].map((node) => {
      const { x, y, width, height } = node.getBoundingClientRect();
      const { color, font, textTransform, visibility } = getComputedStyle(node);
      return [
        ...[width && x - origin.x, width && y - origin.y, width, height].map((length) => length.toFixed(1)),
        color,
        font,
        textTransform,
        visibility,
      ].join();
    });
  });

test("the host's styles do not reach inside", async ({ page, host }) => {
  const page800 = (style: string) =>
    `<style>${style} main { display: block !important; width: 800px !important }</style>${SCRIPT}${element()}`;
  await host.portal(page, page800(""));
  await expect(headline(page)).toHaveText(HEADLINE);
  const plain = await layout(page);

  const inherited =
    "font: italic 40px/3 serif; color: red; letter-spacing: 9px; text-transform: uppercase; text-align: right; text-indent: 50px; white-space: pre; direction: rtl; --paper: red; --ink: red; --muted: red; --sans: serif;";
  for (const hostile of [
    `html { font-size: 4px } * { ${inherited.replaceAll(";", " !important;")} }`,
    "body * { all: unset }",
    "div, input, span, svg, .grade, .result, .gauge { display: none !important }",
  ]) {
    await host.portal(page, page800(hostile));
    await expect(page.locator(".headline")).toHaveText(HEADLINE);
    expect(await layout(page), hostile).toEqual(plain);
  }
});

test("it keeps a usable width in a flex row, a float and a narrow column", async ({ page, host }) => {
  await page.setViewportSize({ width: 320, height: 640 });
  for (const style of ["main { display: flex }", "stone-gauge { float: left }", "main { display: grid }"]) {
    await host.portal(page, `<style>${style}</style>${SCRIPT}${element()}`);
    await expect(headline(page)).toHaveText(HEADLINE);
    expect((await page.locator(".gauge").boundingBox())?.width, style).toBeGreaterThan(280);
    await expectNoSidewaysScroll(page);
  }
});

test("no theme hides the evidence grade", async ({ page, host }) => {
  const parts = "title headline range verdict form tools field label input button chart details grade".split(
    " ",
  );
  const everyPart = parts.map((part) => `stone-gauge::part(${part})`).join();
  const cover = "background: #000; position: fixed !important; inset: 0; z-index: 2147483647 !important";
  const badge = async (style: string) => {
    await host.portal(page, `<style>${style}</style>${SCRIPT}${element("compact", "psv")}`);
    await expect(page.locator(".grade")).toBeInViewport({ ratio: 1 });
    return page.locator(".grade").evaluate((grade) => {
      const { x, y, width, height } = grade.getBoundingClientRect();
      const top = (grade.getRootNode() as ShadowRoot).elementFromPoint(x + width / 2, y + height / 2);
      const { color, backgroundColor, font, opacity } = getComputedStyle(grade);
      return { isOnTop: top === grade, width, color, backgroundColor, font, opacity };
    });
  };
  const plain = await badge("");
  expect(plain.isOnTop).toBe(true);
  for (const style of [
    `${everyPart} { display: none }`,
    `${everyPart} { ${cover} }`,
    "stone-gauge::part(title) { background: #000; min-width: 3000px; scale: 9 }",
    "stone-gauge::part(form) { background: #000; translate: 0 -200px }",
    "stone-gauge { --stonegauge-text: #fff; --stonegauge-accent: #fff; --stonegauge-font: none; font-size: 0 }",
  ]) {
    expect(await badge(style), style).toEqual(plain);
  }
});

test("the iframe page shows each calculator in a sandbox", async ({ page, host }) => {
  const frames = CALCULATORS.map((model) => {
    const address = `pkg/embed.html#model=${model}&values=${pairs(SAMPLES[model])}`;
    return `<iframe id="${model}" sandbox="allow-scripts" src="${address}"></iframe>`;
  });
  await host.portal(page, frames.join(""));
  for (const model of CALCULATORS) {
    await expect(page.frameLocator(`#${model}`).locator(".headline")).toHaveText(
      headlineOf(model, SAMPLES[model]),
    );
  }
  await page.goto(`${host.url}pkg/embed.html#values=density=2.69`);
  await expect(headline(page)).toHaveText(/^\d/);
  await expectAccessible(page);
});

test("the iframe page takes only the element's attributes, and no model from elsewhere", async ({
  page,
  host,
}) => {
  await page.goto(`${host.url}pkg/embed.html#hidden&style=opacity:0&onclick=1&theme=dark`);
  expect(await page.locator("stone-gauge").evaluate((gauge) => gauge.getAttributeNames())).toEqual(["theme"]);
  host.files.set("own.json", OWN.file);
  for (const src of [`${host.url.replace("127.0.0.1", "localhost")}own.json`, "data:,{}"]) {
    await page.goto(`${host.url}pkg/embed.html#src=${src}`);
    await expect(page.getByRole("alert")).toContainText("must be on the same site");
  }
  expect(host.requests).not.toContain("own.json");
});

test.describe("the Embed view", () => {
  test.use({ serviceWorkers: "block" });

  for (const method of ["Scripts", "Only iframes"]) {
    test(`its snippet for “${method}” gives what the preview shows`, async ({ page, host }) => {
      await page.goto(`${host.url}#embed/${link("bohme", { limit: "18" })}`);
      const preview = page.getByRole("region", { name: "Preview" });
      await preview.getByLabel("Water absorption").fill("0,5 %");
      await preview.getByLabel("Units").selectOption("us");
      for (const choice of [method, "Dark", "Compact, with less explanation", "Dry density"]) {
        await page.getByLabel(choice, { exact: true }).check();
      }
      await expect(preview.getByLabel("Dry density")).not.toBeEditable();
      const shown = await preview.locator(".gauge").ariaSnapshot();

      await host.portal(page, await page.getByRole("textbox", { name: "Snippet" }).inputValue());
      const root = method === "Scripts" ? page : page.frameLocator("iframe");
      await expect(root.locator(".gauge")).toHaveClass(/dark compact/);
      await expect(root.getByLabel("Dry density")).not.toBeEditable();
      expect(await root.locator(".gauge").ariaSnapshot()).toBe(shown);
    });
  }

  for (const choice of ["Scripts", "Put it in the snippet", "Only iframes"]) {
    test(`a user's model with awkward names is embedded by “${choice}”`, async ({ page, host }) => {
      await page.goto(host.url);
      await shelve(page, OWN.file, OWN.values);
      await page.getByRole("link", { name: "Embed" }).click();
      await page.getByRole("checkbox", { name: "Grain size" }).check();
      await page.getByLabel(choice).check();
      if (choice !== "Put it in the snippet") {
        const { name, text } = await downloadBy(page, /^Download .*json/);
        host.files.set(choice === "Scripts" ? name : `pkg/${name}`, text);
      }
      await expectAccessible(page);

      await host.portal(page, await page.getByRole("textbox", { name: "Snippet" }).inputValue());
      const root = choice === "Only iframes" ? page.frameLocator("iframe") : page;
      await expect(root.locator(".headline")).toHaveText(OWN_HEADLINE);
      await expect(root.getByRole("heading").first()).toHaveText(gauge.open(OWN.file).description.title);
      await expect(root.getByLabel("Grain size")).not.toBeEditable();
      await expect(root.getByLabel("a=b")).toBeEditable();
    });
  }
});
