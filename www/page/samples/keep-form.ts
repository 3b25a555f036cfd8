/** Names the calculator's sample, and keeps it. */

import { html, nothing } from "lit";
import type { TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { valueOf } from "../../element/view.ts";
import { isPastePending } from "../element-change.ts";
import { PageView } from "../page-view.ts";
import { MAX_NAME_LENGTH } from "./sample.ts";
import type { Sample } from "./sample.ts";
import { newId, storageWarning, store } from "./store.ts";

const contentOf = ({ name, model, values, limit, units }: Sample): string =>
  JSON.stringify([name, model, values, limit, units]);

export class KeepForm extends PageView {
  /** Shown until the sample changes. */
  #status: { link: string; content: unknown } | undefined;

  protected override render(): TemplateResult {
    const rename = (event: Event): void => this.app.keep({ sample: valueOf(event) });
    return html`<form class="actions" @submit=${this.#keep}>
        <input
          aria-label="Sample name"
          placeholder="Sample name"
          autocomplete="off"
          maxlength=${MAX_NAME_LENGTH}
          .value=${live(this.app.route.sample)}
          @input=${rename}
        />
        <button class="primary">Keep sample</button>
      </form>
      <p aria-live="polite">
        ${this.#status && this.#status.link === this.app.href({}) ? this.#status.content : nothing}
      </p>
      ${storageWarning()}`;
  }

  readonly #keep = (event: Event): void => {
    event.preventDefault();
    this.#status = { link: this.app.href({}), content: this.#store() };
    this.requestUpdate();
  };

  #store(): unknown {
    if (isPastePending(this)) return "Nothing was kept: the pasted values were not confirmed.";
    const { model, limit, units, ...route } = this.app.latest();
    const description = this.app.shelf.find(model)?.model.description;
    const values = Object.fromEntries(Object.entries(route.values).filter(([, text]) => text.trim() !== ""));
    const name = route.sample.trim();
    if (!description || Object.keys(values).length === 0) return "Enter some test results first.";
    if (!name) {
      this.querySelector("input")?.focus();
      return "Give the sample a name first.";
    }
    const sample: Sample = {
      id: newId(),
      name,
      kept: new Date().toISOString(),
      model,
      modelTitle: description.title,
      modelVersion: description.version,
      values,
      limit,
      units,
    };
    const twin = store.read().samples.find((other) => contentOf(other) === contentOf(sample));
    if (!twin) store.add([sample]);
    const where = store.unstored.has((twin ?? sample).id)
      ? "held until this page closes"
      : "kept on this device";
    return html`“${name}” is ${where}. <a href=${this.app.href({ view: "samples" })}>Compare or export</a>`;
  }
}
