/** What the user must hear of in every view. */

import { html, nothing } from "lit";
import type { TemplateResult } from "lit";
import { downloadModel } from "./download.ts";
import { installation } from "./installation.ts";
import type { Shelf, Shelved } from "./shelf.ts";

const update = html`<p class="message notice update">
  A new version of Stonegauge is ready. <button @click=${() => installation.update()}>Update</button>
</p>`;

const notKept = (shelved: Shelved): TemplateResult =>
  html`<p class="message notice caution">
    This browser's storage is full or switched off, so “${shelved.label}” goes when the page closes.
    <button @click=${() => downloadModel(shelved)}>Save its file</button>
  </p>`;

export function notices(shelf: Shelf): TemplateResult {
  return html`<div aria-live="polite">
    ${installation.hasUpdate ? update : nothing}${shelf.refused.map(notKept)}
  </div>`;
}
