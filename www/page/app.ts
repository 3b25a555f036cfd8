/** The frame of the page. It starts the core, and shows the view that the route names. */

import { html, nothing } from "lit";
import type { Gauge } from "../core/gauge.ts";
import { installation } from "./installation.ts";
import { loadLab } from "./loader.ts";
import { header } from "./navigation.ts";
import { notices } from "./notices.ts";
import { PageElement } from "./page-view.ts";
import type { App, PageView } from "./page-view.ts";
import { Router } from "./router.ts";
import { store } from "./samples/store.ts";
import { Shelf } from "./shelf.ts";
import { carriedModel } from "./standalone.ts";
import { VIEWS } from "./views.ts";
import type { ViewId } from "./views.ts";

const NO_WASM =
  "Stonegauge needs WebAssembly with SIMD. This browser lacks it, or a setting or the site's policy forbids it.";

export class AppFrame extends PageElement {
  #core: { gauge: Gauge; shelf: Shelf; router: Router } | undefined;
  #failure = "";
  #shown: ViewId | undefined;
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
    const failure = this.#failure
      ? html`<p class="message error" role="alert">${this.#failure}</p>`
      : nothing;
    if (!this.#core) return failure;
    const { gauge, shelf, router } = this.#core;
    const { route, href, go, keep, keepQuietly, latest } = router;
    const app: App = { gauge, shelf, route, href, go, keep, keepQuietly, latest };
    for (const [id, view] of this.#views) {
      view.hidden = id !== route.view;
      if (!view.hidden) view.app = app;
      // A modal dialog blocks the page even while it is unseen.
      else view.querySelector<HTMLDialogElement>("dialog[open]")?.close();
    }
    return html`${header(app)}${notices(shelf)}
      <main>${failure}${[...this.#views.values()]}</main>
      <sg-footer .app=${app}></sg-footer>`;
  }

  async #start(gauge: Gauge): Promise<void> {
    const shelf = new Shelf(gauge);
    const carried = carriedModel();
    let home: string | undefined;
    try {
      home = carried && shelf.add(carried).key;
    } catch (error) {
      this.#fail(`The model in this file cannot be opened: ${(error as Error).message}.`);
    }
    const router = new Router(home);
    // A built-in calculator need not wait for the device's storage.
    if (!shelf.find(router.route.model)) await shelf.ready;
    if (!location.hash && !shelf.find(router.route.model)) router.keep({ model: gauge.ids[0] });
    this.#core = { gauge, shelf, router };
    for (const source of [shelf, router]) source.addEventListener("change", () => this.requestUpdate());
    router.addEventListener("arrive", () => {
      this.#failure = "";
      this.#show(router.route.view);
    });
    addEventListener("beforeunload", (event) => {
      if (shelf.isAtRisk || store.unstored.size > 0) event.preventDefault();
    });
    this.#show(router.route.view);
  }

  #show(id: ViewId): void {
    const view = VIEWS.find((view) => view.id === id);
    if (this.#shown && this.#shown !== id) scrollTo(0, 0);
    this.#shown = id;
    document.title = view && id !== "calculator" ? `${view.label} · Stonegauge` : "Stonegauge";
    this.requestUpdate();
    this.#make(id, view?.inLab).catch((error: unknown) => this.#fail((error as Error).message));
  }

  async #make(id: ViewId, inLab = false): Promise<void> {
    if (inLab) await loadLab();
    if (this.#views.has(id) || id !== this.#shown) return;
    this.#views.set(id, document.createElement(`sg-${id}-view`) as PageView);
    this.requestUpdate();
  }

  #fail(message: string): void {
    this.#failure = message;
    this.requestUpdate();
  }
}
