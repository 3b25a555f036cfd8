import { html } from "lit";
import type { TemplateResult } from "lit";
import { live } from "lit/directives/live.js";

export type Choice = readonly [value: string, text: string];

export function select(
  label: string,
  choices: readonly Choice[],
  chosen: string,
  choose: (value: string) => void,
): TemplateResult {
  const option = ([value, text]: Choice): TemplateResult =>
    html`<option value=${value} .selected=${live(value === chosen)}>${text}</option>`;
  return html`<select
    aria-label=${label}
    @change=${(event: Event) => choose((event.target as HTMLSelectElement).value)}
  >
    ${choices.map(option)}
  </select>`;
}

/** With no `done`, the bar shows only that work is going on. */
export function progress(label: string, cancel: () => void, done?: number): TemplateResult {
  return html`<div class="working">
    <span role="status">${label}</span>
    ${done === undefined ? html`<progress aria-label=${label}></progress>` : html`<progress aria-label=${label} .value=${done}></progress>`}
    <button @click=${cancel}>Cancel</button>
  </div>`;
}

export function counted(count: number): string {
  return count.toLocaleString("en").replaceAll(",", "\u202f");
}

export function capitalised(text: string): string {
  return text.replace(/^./, (first) => first.toUpperCase());
}
