import { html, nothing } from "lit";
import type { TemplateResult } from "lit";
import type { App } from "./page-view.ts";
import type { Shelved } from "./shelf.ts";

/** Links to each calculator, within the current view. */
export function modelTabs(app: App): TemplateResult {
  const isCurrent = (key: string): boolean =>
    app.route.model === key || app.route.model.startsWith(`${key}-`);
  const tab = ({ key, label }: Shelved): TemplateResult =>
    html`<a href=${app.href({ model: key })} aria-current=${isCurrent(key) ? "true" : nothing}>${label}</a>`;
  return html`<nav class="tabs" aria-label="Calculators">${app.shelf.list().map(tab)}</nav>`;
}

export const unknownModel = html`<p class="message error" role="alert">
  This link is for a model that is not on this device. Choose a calculator above, or open the model's file.
</p>`;
