import type { ReactiveController, ReactiveElement } from "lit";

/** An element's width, for charts that are drawn to it. The element renders again when it changes. */
export class Width implements ReactiveController {
  /** In pixels. `undefined` until the element is first on show. */
  value: number | undefined;

  readonly #host: ReactiveElement;
  readonly #observer = new ResizeObserver(() => {
    const width = this.#host.clientWidth;
    if (width === 0 || width === this.value) return;
    this.value = width;
    // Drawing changes the element's height, which must not happen while it is being observed.
    requestAnimationFrame(() => this.#host.requestUpdate());
  });

  constructor(host: ReactiveElement) {
    this.#host = host;
    host.addController(this);
  }

  hostConnected(): void {
    this.#observer.observe(this.#host);
  }

  hostDisconnected(): void {
    this.#observer.disconnect();
  }
}
