/** Keeps the address bar in step with what is typed. */

import { tabStorage } from "./storage.ts";

/** Browsers refuse to rewrite the address more than a few times a second. */
const DELAY_MS = 400;

/** Holds what the address does not show yet, in case the page is reloaded just then. */
const UNWRITTEN = "stonegauge.unwritten-address";

export class Address {
  #unwritten: string | undefined;
  #timer: number | undefined;

  constructor() {
    const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    if (navigation?.type === "reload") this.#unwritten = tabStorage.get(UNWRITTEN);
    this.#write();
    addEventListener("hashchange", () => this.#forget());
    // A link is a step too, and Back must return to the last thing typed.
    addEventListener("click", () => this.#write(), { capture: true });
  }

  /** Changes the fragment, at once or very soon, without a step in the history. */
  replace(fragment: string): void {
    this.#unwritten = fragment;
    if (this.#timer === undefined) this.#write();
    else tabStorage.set(UNWRITTEN, fragment);
  }

  /** Changes it as a step that Back undoes. */
  push(fragment: string): void {
    this.#write();
    location.hash = fragment;
  }

  #write(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (this.#unwritten !== undefined) {
      history.replaceState(null, "", this.#unwritten);
      this.#timer = window.setTimeout(() => this.#write(), DELAY_MS);
    }
    this.#forget();
  }

  #forget(): void {
    this.#unwritten = undefined;
    tabStorage.remove(UNWRITTEN);
  }
}
