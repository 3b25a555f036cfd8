import { LitElement } from "lit";
import type { Gauge } from "../core/gauge.ts";
import type { Route } from "./route.ts";
import type { Shelf } from "./shelf.ts";

/** What the page gives to each view. It is a new object after every change. */
export interface App {
  gauge: Gauge;
  shelf: Shelf;
  route: Route;
  /** Moves to another view, model or sample, as a step that Back undoes. */
  go(change: Partial<Route>): void;
  /** Records what was typed, without such a step. */
  keep(change: Partial<Route>): void;
  /** As `keep`, for what is already on show. The views hear of it when typing pauses, or before any click. */
  keepQuietly(change: Partial<Route>): void;
  /** The route, with what was kept quietly a moment ago. For another model, its draft. */
  latest(model?: string): Route;
  /** The link that `go` would follow. */
  href(change: Partial<Route>): string;
}

/** Renders into the document itself, so that the page's style sheets apply. */
export class PageElement extends LitElement {
  protected override createRenderRoot(): HTMLElement {
    return this;
  }
}

/** A view is made when it is first shown, and keeps its state while another is shown. */
export class PageView extends PageElement {
  static override properties = { app: { attribute: false } };

  declare app: App;
}
