/** What was last typed into each calculator. It outlasts a change of calculator, a reload and the app's closing. */

import { formatRoute, parseRoute } from "./route.ts";
import type { Route } from "./route.ts";
import { deviceStorage } from "./storage.ts";

const PREFIX = "stonegauge.draft.1.";
const LAST_MODEL = "stonegauge.last-model";

export class Drafts {
  /** Looked at first, so that another tab cannot change what this one shows. */
  readonly #ofThisTab = new Map<string, Route>();

  find(model: string): Route | undefined {
    const stored = deviceStorage.get(PREFIX + model);
    return this.#ofThisTab.get(model) ?? (stored === undefined ? undefined : parseRoute(stored));
  }

  latest(): Route | undefined {
    return this.find(deviceStorage.get(LAST_MODEL) ?? "");
  }

  save(route: Route): void {
    const draft: Route = { ...route, view: "calculator" };
    this.#ofThisTab.set(route.model, draft);
    deviceStorage.set(LAST_MODEL, route.model);
    deviceStorage.set(PREFIX + route.model, formatRoute(draft));
  }
}
