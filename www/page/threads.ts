/**
 * The history's entries for one sample, in whatever view, form a thread. Only the current entry's address can be
 * rewritten, so the others hold older values, and Back or Forward takes the last ones from their thread.
 */

import { formatRoute, parseRoute } from "./route.ts";
import type { Route } from "./route.ts";
import { newId } from "./samples/store.ts";
import { tabStorage } from "./storage.ts";

const PREFIX = "stonegauge.thread.";

export class Threads {
  /** The thread that each model's draft belongs to. */
  readonly #ofModel = new Map<string, string>();
  /** For a browser that denies storage. */
  readonly #last = new Map<string, string>();

  /** Takes up the current entry's thread, if it has one, and gives its last route. */
  resume(model: string): Route | undefined {
    const id: unknown = history.state;
    if (typeof id !== "string") return undefined;
    const last = this.#last.get(id) ?? tabStorage.get(PREFIX + id);
    const route = last === undefined ? undefined : parseRoute(last, model);
    if (route?.model !== model) return undefined;
    this.#ofModel.set(model, id);
    return route;
  }

  /** The model's next route is another sample. */
  end(model: string): void {
    this.#ofModel.delete(model);
  }

  /** Gives the state that ties an entry to the route's thread. */
  save(route: Route): string {
    const id = this.#ofModel.get(route.model) ?? newId();
    this.#ofModel.set(route.model, id);
    this.#last.set(id, formatRoute(route));
    tabStorage.set(PREFIX + id, formatRoute(route));
    return id;
  }
}
