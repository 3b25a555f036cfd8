/** The form, generated from a model's description. */

import { html, noChange, nothing } from "lit";
import type { TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Input, Note } from "../core/gauge.ts";
import { fixed, subscripts } from "./format.ts";
import { noteLine, notesBeside } from "./notes.ts";
import { fieldOf, typedFor, valueOf } from "./view.ts";
import type { Actions, Units, View } from "./view.ts";

export function form(view: View, actions: Actions): TemplateResult {
  const { description, answer, compact, pasted } = view;
  const groups = [...new Set(description.inputs.map(({ group }) => group))].filter(
    (group) => group !== undefined,
  );
  const members = (group?: string): Input[] => description.inputs.filter((input) => input.group === group);
  const inUse = (group: string): boolean =>
    members(group).some(({ name }) => typedFor(view.typed, name) !== "");
  const fields = (group?: string): TemplateResult =>
    html`<div class="fields ${description.oxides && !group ? "oxides" : ""}">
      ${members(group).map((input) => field(view, actions, input))}
    </div>`;
  return html`<form part="form" aria-label="Test results" @submit=${(event: Event) => event.preventDefault()}>
    ${compact ? nothing : tools(view, actions)}
    ${
      pasted
        ? html`<p class="note" role="status">
            ${pasted.report}
            ${pasted.guess && html`<button type="button" part="button" @click=${actions.acceptGuess}>Yes, paste</button> <button type="button" part="button" @click=${actions.rejectGuess}>No</button>`}
          </p>`
        : nothing
    }
    ${fields()}
    ${
      description.oxides
        ? html`<p class="total">
            <span class="muted">In wt %. Paste a row or column from a sheet.</span>
            <b>Total ${fixed(answer.total ?? 0, 2)}</b>
          </p>`
        : nothing
    }
    ${groups
      .filter((group) => !compact || inUse(group))
      .map(
        (group) =>
          html`<details ?open=${openOnce(inUse(group))}>
            <summary>${group}</summary>
            ${fields(group)}
          </details>`,
      )}
    ${compact ? nothing : limitField(view, actions)}
  </form>`;
}

/** A group opens when it gets a value, and does not snap shut while that value is retyped. */
function openOnce(inUse: boolean): boolean | typeof noChange {
  return inUse || noChange;
}

function tools(view: View, actions: Actions): TemplateResult {
  const { description, units, locked } = view;
  const { examples, metric, us } = description;
  const pickExample = (event: Event): void => {
    const select = event.target as HTMLSelectElement;
    actions.fill(examples[select.selectedIndex - 1]);
  };
  const showExamples = examples.length > 0 && description.inputs.every(({ name }) => !locked.has(name));
  return html`<div class="tools" part="tools">
      ${
        showExamples
          ? html`<select aria-label="Example" @change=${pickExample}>
              <option .selected=${live(!view.example)} disabled>Try an example…</option>
              ${examples.map((example) => html`<option .selected=${live(example === view.example)}>${example.name}</option>`)}
            </select>`
          : nothing
      }
      ${
        metric.some(({ unit }, at) => unit !== us[at]?.unit)
          ? html`<select
              aria-label="Units"
              @change=${(event: Event) => actions.setUnits(valueOf(event) as Units)}
            >
              <option value="metric" .selected=${live(units === "metric")}>Metric</option>
              <option value="us" .selected=${live(units === "us")}>US</option>
            </select>`
          : nothing
      }
      <button type="button" part="button" @click=${() => actions.fill()}>Clear</button>
    </div>
    ${view.example ? html`<p class="note">${view.example.source}.</p>` : nothing}`;
}

function field(view: View, actions: Actions, input: Input): TemplateResult {
  const { description, answer } = view;
  const { name, label, test, choices } = input;
  const id = `input-${description.inputs.indexOf(input).toString()}`;
  const { unit, validRange } = fieldOf(description, view.units, input);
  const notes = notesBeside(view, name);
  const text = typedFor(view.typed, name);
  const isOxide = description.oxides && !input.group;
  const assumed = isOxide && text === "" ? answer.composition?.[name] : undefined;
  const onInput = (event: Event): void => actions.type(name, valueOf(event));
  const control = choices
    ? choiceControl(
        id,
        choices.map((choice) => choice.name),
        text,
        view.locked.has(name),
        onInput,
      )
    : html`<input
        id=${id}
        name=${name}
        part="input"
        inputmode=${isOxide ? "text" : "decimal"}
        autocomplete="off"
        autocapitalize="off"
        spellcheck="false"
        placeholder=${assumed === undefined ? "" : `≈ ${Number(assumed.toPrecision(2)).toString()}`}
        aria-describedby="${id}-hint ${id}-notes"
        aria-invalid=${notes.some(({ severity }) => severity === "refusal") ? "true" : "false"}
        aria-required=${input.role === "required" ? "true" : "false"}
        ?readonly=${view.locked.has(name)}
        .value=${live(text)}
        @input=${onInput}
        @paste=${(event: ClipboardEvent) => actions.paste(name, event)}
      />`;
  const span = validRange.replace(unit && ` ${unit}`, "");
  const hint = isOxide
    ? span.replace(" to ", "–")
    : html`${test}${test && span ? " · " : ""}<span>${span}</span>`;
  return html`<div class="field" part="field">
    <div class="caption">
      <label for=${id} part="label" title=${isOxide ? (test ?? "") : nothing}
        >${isOxide ? subscripts(label) : label}<span class="unseen">${unit && `, ${unit}`}</span></label
      >
      <small id="${id}-hint">${hint}</small>
    </div>
    <div class="box">
      <div>${control}</div>
      ${unit && !isOxide ? html`<span class="unit" aria-hidden="true">${unit}</span>` : nothing}
    </div>
    ${noteBlock(`${id}-notes`, notes)}
  </div>`;
}

function choiceControl(
  id: string,
  names: string[],
  text: string,
  locked: boolean,
  onInput: (event: Event) => void,
): TemplateResult {
  // A word from a link or an attribute stays visible even when it is not on the list.
  const chosen = names.find((name) => name.toLowerCase() === text.trim().toLowerCase()) ?? text;
  return html`<select
    id=${id}
    part="input"
    aria-describedby="${id}-hint ${id}-notes"
    ?disabled=${locked}
    @change=${onInput}
  >
    ${[...new Set([chosen, ...names])].map(
      (name) => html`<option value=${name} .selected=${live(name === chosen)}>${name || "Choose…"}</option>`,
    )}
  </select>`;
}

function noteBlock(id: string, notes: Note[]): TemplateResult | typeof nothing {
  return notes.length > 0 ? html`<div class="note" id=${id}>${notes.map(noteLine)}</div>` : nothing;
}

function limitField(view: View, actions: Actions): TemplateResult {
  const { target, limits } = view.description;
  const locked = view.locked.has("limit");
  const notes = notesBeside(view, "limit");
  const picked = limits.picks.find(({ value }) => value === view.answer.limit?.value);
  const onInput = (event: Event): void => actions.setLimit(valueOf(event));
  const bound = { lower: "At most", higher: "At least", unknown: "To draw" }[target.better ?? "unknown"];
  return html`<div class="field" part="field">
    <div class="caption">
      <label for="limit" part="label">Your limit</label>
      <small id="limit-hint">${bound}, from your specification</small>
    </div>
    <div class="box">
      <div>
        <input
          id="limit"
          part="input"
          inputmode="decimal"
          autocomplete="off"
          aria-describedby="limit-hint limit-notes"
          aria-invalid=${notes.length > 0 ? "true" : "false"}
          ?readonly=${locked}
          .value=${live(view.limit)}
          @input=${onInput}
        />
      </div>
      <span class="unit">${target.unit}</span>
    </div>
    ${
      limits.picks.length > 0 && !locked
        ? html`<select class="picks" aria-label="Limit from a standard" @change=${onInput}>
            <option value="" .selected=${live(!picked)}>Or pick one from a standard…</option>
            ${limits.picks.map(
              (pick) =>
                html`<option value=${pick.value} .selected=${live(pick === picked)}>
                  ${pick.value} · ${pick.source}
                </option>`,
            )}
          </select>`
        : nothing
    }
    ${picked && !locked ? html`<p class="note">${picked.status}</p>` : nothing}
    ${noteBlock("limit-notes", notes)}
  </div>`;
}
