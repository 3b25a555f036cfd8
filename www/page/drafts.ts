/** What was last typed into each calculator. It outlasts a change of calculator, a reload and the app's closing. */

import { formatRoute, parseRoute } from "./route.ts";
import type { Route } from "./route.ts";
import { deviceStorage } from "./storage.ts";

const PREFIX = "stonegauge.draft.1.";
const LAST_MODEL = "stonegauge.last-model";

export class Drafts {
  /** Looked at first, so that another tab cannot change what this one shows. */
  readonly #ofThisTab = new Map<string, Route>();

  get lastModel(): string | undefined {
    return deviceStorage.get(LAST_MODEL);
  }

  find(model: string): Route | undefined {
    const own = this.#ofThisTab.get(model);
    if (own) return own;
    const stored = deviceStorage.get(PREFIX + model);
    return stored === undefined ? undefined : parseRoute(stored, model);
  }

  save(route: Route): void {
    const draft: Route = { ...route, view: "calculator" };
    this.#ofThisTab.set(route.model, draft);
    deviceStorage.set(LAST_MODEL, route.model);
    deviceStorage.set(PREFIX + route.model, formatRoute(draft));
  }
}
