/** One row's calculator, in a dialog. */

import { html, nothing } from "lit";
import type { TemplateResult } from "lit";
import { ref } from "lit/directives/ref.js";
import type { RowSummary } from "../../../build/full/core.js";
import type { Model } from "../../core/gauge.ts";

export interface Sample {
  row: RowSummary;
  /** Such as "Row 7". */
  place: string;
  model: Model;
  values: Record<string, string>;
}

/** So that the calculator agrees with a row that was answered outside the model's data. */
export function extrapolating(model: Model): Model {
  return { ...model, predict: (values, options) => model.predict(values, { ...options, extrapolate: true }) };
}

function showWhenAttached(dialog: Element | undefined): void {
  queueMicrotask(() => (dialog as HTMLDialogElement | undefined)?.showModal());
}

export function sampleDialog(sample: Sample, limit: string, closed: () => void): TemplateResult {
  const { row, place, model, values } = sample;
  const measured =
    row.measured &&
    html`<p class="message ${row.measured.outside ? "caution" : ""}">
      Measured: ${row.measured.shown}
      ${model.description.target.unit}${row.measured.outside ? ", outside the range." : "."}
    </p>`;
  return html`<dialog aria-labelledby="sample-name" closedby="any" ${ref(showWhenAttached)} @close=${closed}>
    <form method="dialog">
      <h2 id="sample-name">${row.sample || place} <span class="muted">${row.sample && place}</span></h2>
      <button>Close</button>
    </form>
    ${row.range ? nothing : html`<p class="message error">${row.warning}</p>`} ${measured}
    <stone-gauge .model=${model} .values=${values} .limit=${limit}></stone-gauge>
    <p class="muted">Changes here do not alter the file or its results.</p>
  </dialog>`;
}
