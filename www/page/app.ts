/** The frame of the page, and the route that every view shares. */

import { html, nothing } from "lit";
import type { Gauge } from "../core/gauge.ts";
import { Address } from "./address.ts";
import { Drafts } from "./drafts.ts";
import { installation } from "./installation.ts";
import { loadLab } from "./loader.ts";
import { header, offeredViews } from "./navigation.ts";
import { PageElement } from "./page-view.ts";
import type { App, PageView } from "./page-view.ts";
import { HOME, formatRoute, parseRoute } from "./route.ts";
import type { Route } from "./route.ts";
import { Shelf } from "./shelf.ts";
import { carriedModel } from "./standalone.ts";
import { VIEWS } from "./views.ts";
import type { ViewId } from "./views.ts";

const NO_WASM =
  "Stonegauge needs WebAssembly with SIMD. This browser lacks it, or a setting or the site's policy forbids it.";

const updateNotice = html`<p class="message update">
  A new version of Stonegauge is ready. <button @click=${() => installation.update()}>Update</button>
</p>`;

export class AppFrame extends PageElement {
  #core: { gauge: Gauge; shelf: Shelf } | undefined;
  #route = HOME;
  /** Where an address without a fragment leads. */
  #home = HOME;
  #failure = "";
  readonly #address = new Address();
  readonly #drafts = new Drafts();
  readonly #views = new Map<ViewId, PageView>();

  constructor() {
    super();
    installation.addEventListener("change", () => this.requestUpdate());
    void installation.start();
    Stonegauge.load().then(
      (gauge) => this.#start(gauge),
      () => this.#fail(NO_WASM),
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
    return html`${header(app)}
      <div aria-live="polite">${installation.hasUpdate ? updateNotice : nothing}</div>
      <main>${failure}${[...this.#views.values()]}</main>
      <sg-footer .app=${app}></sg-footer>`;
  }

  #start(gauge: Gauge): void {
    const shelf = new Shelf(gauge);
    this.#core = { gauge, shelf };
    shelf.addEventListener("change", () => this.requestUpdate());
    const latest = this.#drafts.latest();
    if (latest && shelf.find(latest.model)) this.#home = latest;
    const carried = carriedModel();
    let damage = "";
    try {
      if (carried) this.#home = this.#changed({ model: shelf.add(carried).key });
    } catch (error) {
      damage = `The model in this file cannot be opened: ${(error as Error).message}.`;
    }
    addEventListener("hashchange", () => this.#arrive());
    this.#arrive();
    if (damage) this.#fail(damage);
  }

  #app(): App | undefined {
    const href = (change: Partial<Route>): string => formatRoute(this.#changed(change));
    const go = (change: Partial<Route>): void => this.#address.push(href(change));
    const keep = (change: Partial<Route>): void => {
      this.#setRoute(this.#changed(change));
      this.#address.replace(formatRoute(this.#route));
    };
    return this.#core && { ...this.#core, route: this.#route, href, go, keep };
  }

  #changed(change: Partial<Route>): Route {
    const { model = this.#route.model } = change;
    const start = this.#drafts.find(model) ?? { ...HOME, model, units: this.#route.units };
    // Other values are another sample, unless the change names it.
    const { values = start.values } = change;
    const sample = JSON.stringify(values) === JSON.stringify(start.values) ? start.sample : "";
    return { ...start, view: this.#route.view, sample, ...change };
  }

  #setRoute(route: Route): void {
    this.#route = route;
    this.#drafts.save(route);
    this.requestUpdate();
  }

  #arrive(): void {
    this.#failure = "";
    const route = location.hash ? parseRoute(location.hash) : this.#home;
    const view = offeredViews.find(({ id }) => id === route.view);
    if (route.view !== this.#route.view) scrollTo(0, 0);
    this.#setRoute({ ...route, view: view?.id ?? HOME.view });
    document.title = view && view.id !== HOME.view ? `${view.label} · Stonegauge` : "Stonegauge";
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
