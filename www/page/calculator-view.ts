/** The first screen: the same element that portals embed. */

import { html, nothing } from "lit";
import type { TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { valueOf } from "../element/view.ts";
import { routeChange } from "./element-change.ts";
import { modelTabs, unknownModel } from "./model-tabs.ts";
import { PageView } from "./page-view.ts";
import { isStandalone } from "./standalone.ts";
import type { Shelved } from "./shelf.ts";

export class CalculatorView extends PageView {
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
        @change=${(event: Event) => this.app.keepQuietly(routeChange(event, this.app))}
      >
        ${offersTraining ? html`<a slot="evidence" href=${this.app.href({ view: "train" })}>Add your own results</a>` : nothing}
      </stone-gauge>
      <sg-keep-form .app=${this.app}></sg-keep-form>
      <div class="actions">
        <button @click=${() => print()}>Print record</button>
        <sg-link-button .app=${this.app}></sg-link-button>
        ${this.#singleNetworks()}
      </div>
      <sg-record .app=${this.app}></sg-record>`;
  }

  #singleNetworks(): TemplateResult | typeof nothing {
    const { gauge, route, shelf } = this.app;
    const family = gauge.ids.filter((id) => id.split("-")[0] === route.model.split("-")[0]);
    if (family.length < 2) return nothing;
    const choose = (event: Event): void => {
      const model = valueOf(event);
      const latest = this.app.latest();
      const names = shelf.find(model)?.model.description.inputs.map(({ name }) => name) ?? [];
      const values = Object.fromEntries(
        Object.entries(latest.values).filter(([name]) => names.includes(name)),
      );
      this.app.go(model === family[0] ? { model } : { ...latest, model, values });
    };
    const label = (id: string): string =>
      id === family[0] ? "Consensus (recommended)" : `Network ${id.split("-")[1]?.toUpperCase() ?? ""} alone`;
    return html`<select class="end" aria-label="Equations used" @change=${choose}>
      ${family.map((id) => html`<option value=${id} .selected=${id === route.model}>${label(id)}</option>`)}
    </select>`;
  }
}
