/** One line of the list of samples. */

import { html, nothing } from "lit";
import type { TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Answer } from "../../core/gauge.ts";
import { grade, summary } from "../../element/result.ts";
import type { Sample } from "./sample.ts";

const DATE = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

/** What a sample has only while its model is on the device. */
export interface Usable {
  answer: Answer;
  link: string;
  isTicked: boolean;
  toggle: () => void;
}

export function item(sample: Sample, remove: () => void, usable?: Usable): TemplateResult {
  const { name, kept, values } = sample;
  const typed = Object.entries(values).map((pair) => pair.join(" "));
  return html`<div class="name">
      ${usable ? tickBox(name, usable) : html`<b>${name}</b>`}<small>${DATE.format(Date.parse(kept))}</small>
    </div>
    <div class="gist">${usable ? gist(sample, usable.answer) : html`<small>${typed.join(", ")}</small>`}</div>
    <div class="actions">
      ${usable ? html`<a href=${usable.link} aria-label="Open ${name}">Open</a>` : nothing}
      <button aria-label="Delete ${name}" @click=${remove}>Delete</button>
    </div>`;
}

/** It holds the sample's place, so that the list stays under the thumb and any deletion can be undone. */
export function deletedItem({ name }: Sample, undo: () => void): TemplateResult {
  return html`<div class="name muted">“${name}” is deleted.</div>
    <div class="actions"><button aria-label="Undo: bring back ${name}" @click=${undo}>Undo</button></div>`;
}

function tickBox(name: string, { isTicked, toggle }: Usable): TemplateResult {
  return html`<label>
    <input type="checkbox" .checked=${live(isTicked)} @change=${toggle} />
    <span class="unseen">Compare </span><b>${name}</b>
  </label>`;
}

function gist({ modelVersion }: Sample, answer: Answer): TemplateResult {
  const detail = [
    answer.shown ? summary(answer) : answer.notes.find(({ severity }) => severity === "refusal")?.message,
    answer.modelVersion !== modelVersion && "the model has changed since it was kept",
  ];
  return html`<b>${answer.shown?.headline ?? "No answer"}</b>
    <span class="muted">${answer.shown && answer.unit}</span> ${grade(answer.evidence)}
    <small>${detail.filter(Boolean).join(" · ")}</small>`;
}
