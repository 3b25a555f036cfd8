/** Copies the link to what is on show. An installed app has no address bar to copy it from. */

import { html } from "lit";
import type { TemplateResult } from "lit";
import { copy } from "./clipboard.ts";
import { PageView } from "./page-view.ts";

export class LinkButton extends PageView {
  /** Shown until the link changes. */
  #status: { link: string; message: string } | undefined;

  protected override render(): TemplateResult {
    const status = this.#status && this.#status.link === this.app.href({}) ? this.#status.message : "";
    return html`<button @click=${this.#copy}>Copy link</button>
      <span class="muted" role="status">${status}</span>`;
  }

  readonly #copy = async (): Promise<void> => {
    const link = this.app.href({});
    const isOwn = this.app.shelf.find(this.app.route.model)?.file !== undefined;
    const done = (await copy(new URL(link, location.href).href))
      ? "Copied."
      : "Copy the link from the address bar.";
    this.#status = { link, message: `${done} It holds these values${isOwn ? ", but not your model" : ""}.` };
    this.requestUpdate();
  };
}
