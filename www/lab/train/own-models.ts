/** The user's models on this device. */

import { html, nothing } from "lit";
import type { TemplateResult } from "lit";
import { grade } from "../../element/result.ts";
import type { App } from "../../page/page-view.ts";
import type { Shelved, Unusable } from "../../page/shelf.ts";
import { failure } from "./exhibit.ts";
import { modelActions } from "./use.ts";

export function ownModels(app: App, open: (file: File) => void, fault: string): TemplateResult {
  const { shelf } = app;
  const own = shelf.list().filter(({ file }) => file !== undefined);
  const browse = (event: Event): void =>
    ((event.target as Element).nextElementSibling as HTMLElement).click();
  const take = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    if (input.files?.[0]) open(input.files[0]);
    input.value = "";
  };
  const remove = ({ key, label }: Shelved): void => {
    if (!confirm(`Remove “${label}” from this device? A saved model file can be opened again.`)) return;
    if (app.route.model === key) app.keep({ model: app.gauge.ids[0] });
    shelf.remove(key);
  };
  const item = (shelved: Shelved): TemplateResult => {
    const { evidence, card, version } = shelved.model.description;
    return html`<li>
      <h3>${shelved.label} ${grade(evidence)}</h3>
      <p class="muted">${card.data} Version ${version}.</p>
      <div class="actions">
        ${modelActions(app, () => shelved)}<button class="end" @click=${() => remove(shelved)}>Remove</button>
      </div>
    </li>`;
  };
  const unusable = ({ record, cause }: Unusable): TemplateResult =>
    html`<li>
      <p class="message caution">A model on this device cannot be opened: ${cause}.</p>
      <div class="actions">
        <button @click=${() => confirm("Remove it for good?") && shelf.discard(record)}>Remove</button>
      </div>
    </li>`;
  return html`<section class="panel" aria-labelledby="own-models">
    <div class="file-heading">
      <h2 id="own-models">Your models</h2>
      <div class="actions">
        <button @click=${browse}>Open a model file</button
        ><input type="file" class="model-file" hidden accept=".json,application/json" @change=${take} />
      </div>
    </div>
    ${failure(fault)}
    ${
      own.length + shelf.unusable.length > 0
        ? html`<ul class="own-models">
            ${own.map(item)}${shelf.unusable.map(unusable)}
          </ul>`
        : nothing
    }
    <p class="muted">
      The models that you use are kept in this browser. A saved model file is the lasting copy.
    </p>
  </section>`;
}
