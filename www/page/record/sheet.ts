/** The record of one sample. The result and its charts are the element's own. */

import { html, nothing } from "lit";
import type { TemplateResult } from "lit";
import type { Input } from "../../core/gauge.ts";
import { definitions } from "../../element/explanation.ts";
import { fixed } from "../../element/format.ts";
import { result } from "../../element/result.ts";
import { shapChart } from "../../element/shap.ts";
import type { View } from "../../element/view.ts";
import { VERSION_IN_WORDS } from "../footer.ts";
import type { Route } from "../route.ts";
import { entered, inputsUsed, labelOf, readAs } from "../samples/entered.ts";
import { answerFor } from "../samples/sample.ts";
import type { Shelved } from "../shelf.ts";

const DATE = new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeStyle: "short" });

export function recordSheet(shelved: Shelved, route: Route, date: Date): TemplateResult {
  const view = viewOf(shelved, route);
  const { description, answer } = view;
  const { card } = description;
  const picked = description.limits.picks.find(({ value }) => value === answer.limit?.value);
  const facts = definitions({
    Model: `${description.title} (${description.id}), version ${description.version}`,
    Source: card.source,
    Error: card.error,
    "Not for": card.notFor,
  });
  return html`<article class="sheet gauge light">
    <header>
      <div>
        <p class="muted">Sample</p>
        <h1>${route.sample.trim() || html`<span class="blank"></span>`}</h1>
      </div>
      <p class="number"><b>Stonegauge screening record</b><br />${DATE.format(date)}</p>
    </header>
    ${result(view)}
    <section class="reading">
      ${answer.limit ? html`<p><b>${answer.limit.message}</b></p>` : nothing}
      ${picked ? html`<p>${picked.value} is the limit in ${picked.source}. ${picked.status}</p>` : nothing}
      ${answer.resembles ? html`<p>Resembles: ${answer.resembles.join("; ")}.</p>` : nothing}
      <p>Evidence grade: ${answer.evidence}. ${description.evidenceMeaning}</p>
    </section>
    <div class="pair">${inputs(view, route)}${shapChart(view)}</div>
    <section>
      <h3>Assumptions and notes</h3>
      <ul>
        ${answer.notes.map(({ severity, message }) => html`<li>${severity === "caution" ? html`<b>Caution:</b> ` : nothing}${message}</li>`)}
        ${answer.notes.length === 0 ? html`<li>None: every value was used as entered.</li>` : nothing}
      </ul>
    </section>
    ${facts}
    <footer class="muted">
      <span>An estimate, not a test report. The laboratory test decides.</span>
      <span>Stonegauge ${VERSION_IN_WORDS}</span>
    </footer>
  </article>`;
}

function viewOf(shelved: Shelved, route: Route): View {
  const { description } = shelved.model;
  return {
    description,
    answer: answerFor(shelved, route, "features"),
    typed: route.values,
    limit: route.limit,
    units: route.units,
    locked: new Set(),
    compact: false,
    example: undefined,
    byOxide: false,
    inShownUnit: ({ unit = "" }, value) => `${Number(value.toPrecision(5)).toString()} ${unit}`,
  };
}

function inputs({ description, answer }: View, route: Route): TemplateResult {
  const row = (input: Input): TemplateResult => {
    const value = readAs(answer, input);
    return html`<tr>
      <th scope="row">${labelOf(description, input)}</th>
      <td class="number">${entered(description, { sample: route, answer }, input)}</td>
      <td class="number">${value === undefined ? "–" : html`${value} ${input.unit}`}</td>
    </tr>`;
  };
  return html`<section class="inputs">
    <h3>Inputs</h3>
    <table>
      <thead>
        <tr>
          <th scope="col">Test</th>
          <th scope="col" class="number">Entered</th>
          <th scope="col" class="number">Read as</th>
        </tr>
      </thead>
      <tbody>
        ${inputsUsed(description, [route]).map(row)}
      </tbody>
    </table>
    ${answer.total === undefined ? nothing : html`<p class="muted">Total before closure: ${fixed(answer.total, 2)} wt %</p>`}
  </section>`;
}
