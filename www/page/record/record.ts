/** Puts the record into the page when it is printed, whether by the button or by the browser's own command. */

import { LitElement, html, nothing, unsafeCSS } from "lit";
import { isPastePending } from "../element-change.ts";
import type { App } from "../page-view.ts";
import type { Route } from "../route.ts";
import styles from "./record.css?text";
import { recordSheet } from "./sheet.ts";

/** What fits within the margins on both A4 and US Letter, with some to spare: 245 mm. */
const PAGE_HEIGHT_PX = 926;

/** Each pass rewraps the text, which changes its height. */
const FITTING_STEP = 0.95;
const SMALLEST_ZOOM = 0.4;

export class PrintedRecord extends LitElement {
  static override styles = unsafeCSS(styles);
  static override properties = { app: { attribute: false }, printed: { state: true } };

  declare app: App;
  declare private printed: { route: Route; date: Date; isPending: boolean } | undefined;

  readonly #printMedia = matchMedia("print");

  override connectedCallback(): void {
    super.connectedCallback();
    addEventListener("beforeprint", this.#prepare);
    this.#printMedia.addEventListener("change", this.#prepare);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    removeEventListener("beforeprint", this.#prepare);
    this.#printMedia.removeEventListener("change", this.#prepare);
  }

  /** It is not taken out at `afterprint`, which phones fire before they have drawn the page. */
  protected override willUpdate(): void {
    if (this.printed?.route !== this.app.latest()) this.printed = undefined;
  }

  protected override render(): unknown {
    const shelved = this.printed && this.app.shelf.find(this.printed.route.model);
    if (!this.printed || !shelved) return nothing;
    if (this.printed.isPending) return html`<p>There is no record: the pasted values were not confirmed.</p>`;
    return html`<div class="paper">${recordSheet(shelved, this.printed.route, this.printed.date)}</div>`;
  }

  readonly #prepare = (): void => {
    this.printed = { route: this.app.latest(), date: new Date(), isPending: isPastePending(this) };
    // The browser lays out the pages as soon as this returns.
    this.performUpdate();
    this.#fitToOnePage();
  };

  /** A model with many inputs or notes is printed smaller, so that nothing has to be left out. */
  #fitToOnePage(): void {
    const sheet = this.renderRoot.querySelector<HTMLElement>(".sheet");
    const paper = sheet?.parentElement;
    if (!sheet || !paper) return;
    this.style.display = "block";
    for (let zoom = 1; zoom >= SMALLEST_ZOOM; zoom *= FITTING_STEP) {
      sheet.style.zoom = zoom.toString();
      if (paper.offsetHeight <= PAGE_HEIGHT_PX) break;
    }
    this.style.display = "";
  }
}
