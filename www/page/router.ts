/** The route that every view shares, kept in step with the address bar and the drafts. */

import { Drafts } from "./drafts.ts";
import { HOME, formatRoute, parseRoute } from "./route.ts";
import type { Route } from "./route.ts";
import { tabStorage } from "./storage.ts";
import { Threads } from "./threads.ts";

/** Writing and redrawing cost a keystroke more than its answer does, and browsers limit how often the address may change. */
const PAUSE_MS = 400;

/** After any of these, the user may follow a link, copy the address or be gone. */
const LEAVING = ["click", "focusout", "visibilitychange", "pagehide"];

/** A reload has chosen its address before the page hears of it, so the last route is handed over here. */
const BEFORE_RELOAD = "stonegauge.before-reload";

const sampleOf = (route: Route): string => formatRoute({ ...route, view: "calculator" });

/** Fires `arrive` when the address leads somewhere new, and `change` when the route or its storage changes. */
export class Router extends EventTarget {
  route = HOME;
  readonly #drafts = new Drafts();
  readonly #threads = new Threads();
  /** Where an address without a fragment leads. */
  readonly #home: string;
  /** The address that `route` belongs to. Back changes the address a moment before the page is told. */
  #fragment = "";
  #unwritten: number | undefined;

  /** `home` is the model to open on. The default is the last one used. */
  constructor(home?: string) {
    super();
    this.#home = home ?? this.#drafts.lastModel ?? HOME.model;
    const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    const handedOver = tabStorage.get(BEFORE_RELOAD);
    tabStorage.remove(BEFORE_RELOAD);
    if (handedOver && navigation?.type === "reload") history.replaceState(history.state, "", handedOver);
    for (const type of LEAVING) addEventListener(type, () => this.#write(), { capture: true });
    addEventListener("pagehide", () => tabStorage.set(BEFORE_RELOAD, formatRoute(this.route)));
    // A link to the address on show replaces its entry, thread and all, with no `hashchange`.
    addEventListener("popstate", () => {
      if (location.hash === this.#fragment) history.replaceState(this.#threads.save(this.route), "");
    });
    addEventListener("hashchange", () => this.#arrive());
    this.#arrive();
  }

  readonly latest = (model = this.route.model): Route =>
    model === this.route.model ? this.route : this.#draftOf(model);

  readonly href = (change: Partial<Route>): string => formatRoute(this.#changed(change));

  readonly go = (change: Partial<Route>): void => {
    this.#write();
    location.hash = this.href(change);
  };

  readonly keep = (change: Partial<Route>): void => {
    const before = this.route;
    this.keepQuietly(change);
    if (this.route !== before) this.dispatchEvent(new Event("change"));
  };

  readonly keepQuietly = (change: Partial<Route>): void => {
    const route = this.#changed(change);
    if (JSON.stringify(route) === JSON.stringify(this.route)) return;
    if (route.model !== this.route.model) this.#write();
    this.route = route;
    clearTimeout(this.#unwritten);
    this.#unwritten = window.setTimeout(() => this.#write(), PAUSE_MS);
  };

  #changed(change: Partial<Route>): Route {
    const start = this.latest(change.model);
    // Other values are another sample, unless the change names it.
    const isSame = !change.values || JSON.stringify(change.values) === JSON.stringify(start.values);
    return { ...start, view: this.route.view, sample: isSame ? start.sample : "", ...change };
  }

  #draftOf(model: string): Route {
    return this.#drafts.find(model) ?? { ...HOME, model, units: this.route.units };
  }

  #arrive(): void {
    this.#write();
    const linked = parseRoute(location.hash, this.#home);
    const draft = this.#draftOf(linked.model);
    // A bookmark such as `#samples` or `#how/psv` says nothing of a sample, and must not wipe the one that was typed.
    const named = location.hash.includes("?") ? linked : draft;
    const resumed = this.#threads.resume(linked.model);
    if (!resumed && sampleOf(named) !== sampleOf(draft)) this.#threads.end(linked.model);
    const start = resumed ?? named;
    this.route = { ...start, view: linked.view, chapter: linked.chapter || draft.chapter };
    this.#drafts.save(this.route);
    history.replaceState(this.#threads.save(this.route), "", location.hash ? formatRoute(this.route) : null);
    this.#fragment = location.hash;
    this.dispatchEvent(new Event("arrive"));
  }

  #write(): void {
    if (this.#unwritten === undefined) return;
    clearTimeout(this.#unwritten);
    this.#unwritten = undefined;
    this.#drafts.save(this.route);
    const thread = this.#threads.save(this.route);
    if (location.hash === this.#fragment) {
      history.replaceState(thread, "", formatRoute(this.route));
      this.#fragment = location.hash;
    }
    this.dispatchEvent(new Event("change"));
  }
}
