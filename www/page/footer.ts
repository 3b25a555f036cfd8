/** The version, and the ways to take the page along. */

import { html, nothing } from "lit";
import type { TemplateResult } from "lit";
import { installation } from "./installation.ts";
import { PageView } from "./page-view.ts";
import type { Shelved } from "./shelf.ts";
import { downloadStandalone, isStandalone } from "./standalone.ts";

export const VERSION_IN_WORDS = `${VERSION}, build ${BUILD}`;

export class PageFooter extends PageView {
  #status = "";

  protected override render(): TemplateResult {
    const { install, worksOffline } = installation;
    const state = isStandalone() ? " · Offline copy" : worksOffline ? " · Ready to work offline" : "";
    const shelved = this.app.shelf.find(this.app.route.model);
    const takesModel = shelved?.file !== undefined && !isStandalone();
    return html`<footer class="bottom">
      <div>
        <p>
          Stonegauge screens; the laboratory test decides. Everything is computed on this device, and nothing
          is sent.
        </p>
        <p class="version">Version ${VERSION_IN_WORDS}${state}</p>
      </div>
      <div class="actions">
        ${install ? html`<button @click=${install}>Install as an app</button>` : nothing}
        ${isStandalone() ? nothing : html`<button @click=${() => this.#download(shelved)}>Download for offline use</button>`}
        ${takesModel ? html`<small>The file will hold your model “${shelved.label}” too.</small>` : nothing}
      </div>
      <p aria-live="polite">${this.#status}</p>
    </footer>`;
  }

  /** A user's model goes along only while it is the one on show. */
  async #download(shelved: Shelved | undefined): Promise<void> {
    const holds = shelved?.file === undefined ? "the calculators" : `the calculators and “${shelved.label}”`;
    try {
      await downloadStandalone(shelved);
      this.#status = `One file holds ${holds}. Open it in any browser, or mail it on.`;
    } catch (error) {
      this.#status = (error as Error).message;
    }
    this.requestUpdate();
  }
}
