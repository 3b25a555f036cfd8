/** The frame of the page: navigation, and the route that every view shares. */

import { html, nothing } from "lit";
import type { TemplateResult } from "lit";
import type { Gauge } from "../core/gauge.ts";
import { loadLab } from "./loader.ts";
import { PageElement } from "./page-view.ts";
import type { App, PageView } from "./page-view.ts";
import { HOME, formatRoute, parseRoute } from "./route.ts";
import type { Route } from "./route.ts";
import { Shelf } from "./shelf.ts";
import { carriedModel, isStandalone } from "./standalone.ts";
import { VIEWS } from "./views.ts";
import type { ViewId } from "./views.ts";

/** Browsers refuse to rewrite the address more than a few times a second. */
const ADDRESS_DELAY_MS = 400;

export class AppFrame extends PageElement {
  #core: { gauge: Gauge; shelf: Shelf } | undefined;
  #route = HOME;
  #failure = "";
  #addressTimer: number | undefined;
  #addressIsStale = false;
  readonly #views = new Map<ViewId, PageView>();
  /** What was last typed for each model, so that changing calculator loses nothing. */
  readonly #lastRoutes = new Map<string, Route>();

  constructor() {
    super();
    addEventListener("hashchange", () => this.#arrive());
    Stonegauge.load().then(
      (gauge) => {
        this.#core = { gauge, shelf: new Shelf(gauge) };
        this.#core.shelf.addEventListener("change", () => this.requestUpdate());
        const carried = carriedModel();
        if (carried) history.replaceState(null, "", location.hash || `#${this.#core.shelf.add(carried).key}`);
        this.#arrive();
      },
      () =>
        this.#fail("Stonegauge needs WebAssembly with SIMD, which this browser lacks or has switched off."),
    );
  }

  protected override render(): unknown {
    const app = this.#app();
    const failure = this.#failure
      ? html`<p class="message error" role="alert">${this.#failure}</p>`
      : nothing;
    if (!app) return failure;
    for (const [id, view] of this.#views) {
      view.hidden = id !== app.route.view;
      if (!view.hidden) view.app = app;
    }
    const viewLink = ({ id, label }: (typeof VIEWS)[number]): TemplateResult =>
      html`<a href=${app.href({ view: id })} aria-current=${id === app.route.view ? "page" : nothing}
        >${label}</a
      >`;
    return html`<header>
        <h1><span class="mark"></span>Stonegauge</h1>
        <nav class="views" aria-label="Views">
          ${VIEWS.filter(({ inLab }) => !inLab || !isStandalone()).map(viewLink)}
        </nav>
      </header>
      <main>${failure}${[...this.#views.values()]}</main>
      <footer>
        Stonegauge screens; the laboratory test decides. Everything is computed on this device, and nothing is
        sent.
      </footer>`;
  }

  #app(): App | undefined {
    const href = (change: Partial<Route>): string => formatRoute(this.#changed(change));
    const go = (change: Partial<Route>): void => {
      const next = href(change);
      this.#writeAddress();
      location.hash = next;
    };
    const keep = (change: Partial<Route>): void => {
      this.#setRoute(this.#changed(change));
      this.#addressIsStale = true;
      if (this.#addressTimer === undefined) this.#writeAddress();
    };
    return this.#core && { ...this.#core, route: this.#route, href, go, keep };
  }

  #changed(change: Partial<Route>): Route {
    const { model = this.#route.model } = change;
    const start = this.#lastRoutes.get(model) ?? { ...HOME, model, units: this.#route.units };
    return { ...start, view: this.#route.view, ...change };
  }

  #writeAddress(): void {
    clearTimeout(this.#addressTimer);
    this.#addressTimer = undefined;
    if (!this.#addressIsStale) return;
    this.#addressIsStale = false;
    history.replaceState(null, "", formatRoute(this.#route));
    this.#addressTimer = window.setTimeout(() => this.#writeAddress(), ADDRESS_DELAY_MS);
  }

  #setRoute(route: Route): void {
    this.#route = route;
    this.#lastRoutes.set(route.model, route);
    this.requestUpdate();
  }

  #arrive(): void {
    this.#addressIsStale = false;
    this.#failure = "";
    this.#setRoute(parseRoute(location.hash));
    this.#show(this.#route.view).catch((error: unknown) => this.#fail((error as Error).message));
  }

  async #show(id: ViewId): Promise<void> {
    if (VIEWS.some((view) => view.id === id && view.inLab)) await loadLab();
    if (this.#views.has(id) || id !== this.#route.view) return;
    this.#views.set(id, document.createElement(`sg-${id}-view`) as PageView);
    this.requestUpdate();
  }

  #fail(message: string): void {
    this.#failure = message;
    this.requestUpdate();
  }
}
