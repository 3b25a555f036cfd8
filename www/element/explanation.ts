/** What lies behind the answer: notes, SHAP bars, the members or balances, and the model card. */

import { html, noChange, nothing } from "lit";
import type { TemplateResult } from "lit";
import type { Answer, Description, Member } from "../core/gauge.ts";
import { fixed, subscripts } from "./format.ts";
import { generalNotes, noteLine } from "./notes.ts";
import { shapChart } from "./shap.ts";
import type { Actions, View } from "./view.ts";

export function explanation(view: View, actions: Actions): TemplateResult {
  const { description, answer } = view;
  const notes = generalNotes(view);
  return html`<div class="explanation">
    <div class="notes">
      ${answer.limit ? html`<p class="verdict" part="verdict">${answer.limit.message}</p>` : nothing}
      ${answer.resembles ? html`<p>Resembles: ${answer.resembles.join("; ")}.</p>` : nothing}
      <p class="meaning">${description.evidenceMeaning} <slot name="evidence"></slot></p>
      ${notes.filter(({ severity }) => severity === "caution").map(noteLine)}
      ${notes.filter(({ severity }) => severity === "info").map(noteLine)}
    </div>
    ${
      view.compact
        ? nothing
        : html`${shapChart(view, actions)}
            <div part="details">${members(answer)}${balances(description, answer)}${card(description)}</div>`
    }
  </div>`;
}

function members({ members = [], leftOut = [], status }: Answer): TemplateResult | typeof nothing {
  if (members.length + leftOut.length === 0) return nothing;
  const row = ({ name, equation, reason, printed, value, weight, source }: Member): TemplateResult =>
    html`<tr>
      <th scope="row" title=${source}>
        ${name} <small>${equation}</small>
        <small
          >${reason} ${printed === undefined ? nothing : `As printed it gives ${fixed(printed, 1)}.`}</small
        >
      </th>
      <td class="number">${fixed(value, 1)}</td>
      <td class="number">${fixed(100 * weight, 0)} %</td>
    </tr>`;
  // Formulas on other tests are all there is to see when the main inputs are empty.
  return html`<details class="members" ?open=${status === "refused" || noChange}>
    <summary>The published equations (${members.length})</summary>
    <table>
      <thead>
        <tr>
          <th scope="col">Equation</th>
          <th scope="col" class="number">Value</th>
          <th scope="col" class="number">Weight</th>
        </tr>
      </thead>
      <tbody>
        ${members.map(row)}
        ${leftOut.map(
          ({ name, reason }) =>
            html`<tr class="muted">
              <th scope="row">${name}</th>
              <td colspan="2" class="number wrap">${reason}</td>
            </tr>`,
        )}
      </tbody>
    </table>
    <p class="muted">A number in brackets is the study's number in the paper's list of references.</p>
  </details>`;
}

function balances(
  description: Description,
  { balances, composition, status }: Answer,
): TemplateResult | typeof nothing {
  if (!balances || !composition || status !== "ok") return nothing;
  const table = (heading: string, unit: string, rows: [string, string][]): TemplateResult =>
    html`<table>
      <thead>
        <tr>
          <th scope="col">${heading}</th>
          <th scope="col" class="number">${unit}</th>
        </tr>
      </thead>
      <tbody>
        ${rows.map(
          ([name, value]) =>
            html`<tr>
              <th scope="row">${name}</th>
              <td class="number">${value}</td>
            </tr>`,
        )}
      </tbody>
    </table>`;
  return html`<details class="balances">
    <summary>Balances and composition used</summary>
    ${table(
      "Balance",
      "Log-ratio",
      balances.map((value, at) => [description.balances[at] ?? "", fixed(value, 3)]),
    )}
    ${table(
      "Part",
      "% after closure",
      Object.entries(composition).map(([name, value]) => [subscripts(name), fixed(value, 3)]),
    )}
  </details>`;
}

/** Terms that have no text are left out. */
export function definitions(texts: Record<string, string>): TemplateResult {
  const entry = ([term, text]: [string, string]): unknown =>
    text &&
    html`<dt>${term}</dt>
      <dd>${text}</dd>`;
  return html`<dl>${Object.entries(texts).map(entry)}</dl>`;
}

function card({ card, id, version }: Description): TemplateResult {
  return html`<details class="card">
    <summary>Model card</summary>
    <p>${card.summary}</p>
    ${definitions({
      Source: card.source,
      Data: card.data,
      "What is known of its error": card.error,
      "Not for": card.notFor,
      Version: `${id} ${version}`,
    })}
  </details>`;
}
