/** The ways to take a model away. */

import { html, nothing } from "lit";
import type { TemplateResult } from "lit";
import type { Exhibit } from "../../../build/full/core.js";
import { Fields, hasValues } from "../../element/view.ts";
import { downloadModel } from "../../page/download.ts";
import type { App } from "../../page/page-view.ts";
import type { Shelved } from "../../page/shelf.ts";
import { downloadStandalone } from "../../page/standalone.ts";
import { sentence } from "../batch/open/table-file.ts";

/** Opens it on its draft, or else on its typical sample, so that there is an answer to see. */
export function showCalculator(app: App, { key, model: { description } }: Shelved): void {
  const draft = app.latest(key);
  const [typical] = description.examples;
  const fields = new Fields(app.gauge, description, draft.units);
  const values = typical && !hasValues(draft.values) ? fields.valuesOf(typical) : draft.values;
  app.go({ view: "calculator", model: key, values });
}

/** `take` puts the model on the shelf, if it is not there yet. */
export function modelActions(app: App, take: () => Shelved, style = ""): TemplateResult {
  const saveCalculator = (): Promise<void> =>
    downloadStandalone(take()).catch((error: unknown) => alert(sentence(error)));
  return html`<button class=${style} @click=${() => showCalculator(app, take())}>Open the calculator</button>
    <button @click=${saveCalculator}>Save as HTML calculator</button>
    <button @click=${() => downloadModel(take())}>Save model file</button>
    <button @click=${() => app.go({ view: "embed", model: take().key })}>Embed</button>`;
}

export function use(app: App, { file, withheld }: Exhibit, saveReport: () => void): TemplateResult {
  const report = html`<button @click=${saveReport}>Save the report</button>`;
  if (file === undefined) {
    return html`${withheld ? html`<p class="message caution">${withheld}</p>` : nothing}
      <div class="actions">${report}</div>`;
  }
  return html`<div class="use">
    <div class="actions">${modelActions(app, () => app.shelf.keep(file), "primary")}${report}</div>
    <p class="muted">
      The calculator and its file hold none of your rows or sample names. The report shows each result.
    </p>
  </div>`;
}
