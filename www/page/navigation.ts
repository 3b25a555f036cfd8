/** The header. Its views stand in a row where they fit, and behind one button on a phone. */

import { html, nothing } from "lit";
import type { TemplateResult } from "lit";
import type { App } from "./page-view.ts";
import { VIEWS, offeredViews } from "./views.ts";

export function header(app: App): TemplateResult {
  const current = VIEWS.find(({ id }) => id === app.route.view);
  const link = ({ id, label, hint }: (typeof VIEWS)[number]): TemplateResult =>
    html`<a href=${app.href({ view: id })} aria-current=${id === current?.id ? "page" : nothing}
      >${label}<small>${hint}</small></a
    >`;
  const close = (event: Event): void => {
    (event.currentTarget as HTMLElement).togglePopover(false);
  };
  return html`<header class="top">
    <h1><span class="mark"></span>Stonegauge</h1>
    <button class="menu" popovertarget="views"><span class="unseen">Menu: </span>${current?.label}</button>
    <nav id="views" class="views" aria-label="Views" popover @click=${close}>${offeredViews.map(link)}</nav>
  </header>`;
}
