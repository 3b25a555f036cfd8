/** The first screen: the same element that portals embed. */

import { html, nothing } from "lit";
import type { TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { Answer } from "../core/gauge.ts";
import type { StoneGauge } from "../element/stone-gauge.ts";
import { copy } from "./clipboard.ts";
import { modelTabs, unknownModel } from "./model-tabs.ts";
import { PageView } from "./page-view.ts";
import { isStandalone } from "./standalone.ts";
import type { Shelved } from "./shelf.ts";

export class CalculatorView extends PageView {
  #linkStatus = "";

  protected override render(): TemplateResult {
    const shelved = this.app.shelf.find(this.app.route.model);
    return html`${modelTabs(this.app)}${shelved ? keyed(shelved.key, this.#calculator(shelved)) : unknownModel}`;
  }

  #calculator({ model }: Shelved): TemplateResult {
    const { values, limit, units } = this.app.route;
    const offersTraining = model.description.evidence === "illustrative" && !isStandalone();
    return html`<stone-gauge
        .model=${model}
        .values=${values}
        .limit=${limit}
        .units=${units}
        @result=${this.#record}
      >
        ${offersTraining ? html`<a slot="evidence" href=${this.app.href({ view: "train" })}>Add your own results</a>` : nothing}
      </stone-gauge>
      <sg-keep-form .app=${this.app}></sg-keep-form>
      <div class="actions">
        <button @click=${() => print()}>Print record</button>
        <button @click=${this.#copyLink}>Copy link</button>
        <span class="muted" role="status">${this.#linkStatus}</span>
        ${this.#singleNetworks()}
      </div>
      <sg-record .app=${this.app}></sg-record>`;
  }

  #singleNetworks(): TemplateResult | typeof nothing {
    const { gauge, route, shelf } = this.app;
    const family = gauge.ids.filter((id) => id.split("-")[0] === route.model.split("-")[0]);
    if (family.length < 2) return nothing;
    const choose = (event: Event): void => {
      const model = (event.target as HTMLSelectElement).value;
      const names = shelf.find(model)?.model.description.inputs.map(({ name }) => name) ?? [];
      const values = Object.fromEntries(
        Object.entries(route.values).filter(([name]) => names.includes(name)),
      );
      this.app.go(model === family[0] ? { model } : { ...route, model, values });
    };
    const label = (id: string): string =>
      id === family[0] ? "Consensus (recommended)" : `Network ${id.split("-")[1]?.toUpperCase() ?? ""} alone`;
    return html`<select class="end" aria-label="Equations used" @change=${choose}>
      ${family.map((id) => html`<option value=${id} .selected=${id === route.model}>${label(id)}</option>`)}
    </select>`;
  }

  readonly #record = (event: CustomEvent<Answer>): void => {
    const { values, limit, units } = event.target as StoneGauge;
    this.#linkStatus = "";
    // A name may be typed before the values, but it does not outlive them.
    const wasCleared = Object.keys(values).length === 0 && Object.keys(this.app.route.values).length > 0;
    const sample = wasCleared ? "" : this.app.route.sample;
    this.app.keep({ values, limit: limit ?? "", units: units ?? "metric", sample });
  };

  readonly #copyLink = async (): Promise<void> => {
    this.#linkStatus = (await copy(new URL(this.app.href({}), location.href).href))
      ? "Copied. The link restores these values."
      : "Copy the link from the address bar. It holds these values.";
    this.requestUpdate();
  };
}
