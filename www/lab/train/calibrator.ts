/** Adjusts a built-in calculator to a few results. It is quick, so it follows every change at once. */

import { html, nothing } from "lit";
import type { PropertyValues, TemplateResult } from "lit";
import type { Exhibit, Feed, MappingDescription, Overrides } from "../../../build/full/core.js";
import { select } from "../batch/open/controls.ts";
import type { Choice } from "../batch/open/controls.ts";
import { feedCard } from "../batch/open/feed.ts";
import { conclusion, failure, folds, notes, part } from "./exhibit.ts";
import { feeds } from "./feeds.ts";
import { Flow, withFeed } from "./flow.ts";
import { Latest } from "./latest.ts";
import { saveReport } from "./report.ts";
import { use } from "./use.ts";

export class Calibrator extends Flow {
  #key = "";
  #overrides: Overrides = { inputs: [] };
  readonly #mapping = new Latest<MappingDescription>(this);
  readonly #exhibit = new Latest<Exhibit>(this);

  protected override willUpdate(changed: PropertyValues<this>): void {
    const { gauge, route } = this.app;
    this.#key ||=
      this.proposal.calculator ?? (gauge.ids.includes(route.model) ? route.model : (gauge.ids[0] ?? ""));
    if (changed.has("opened")) this.#calibrate();
  }

  #calibrate(): void {
    if (!this.opened) return this.#exhibit.clear();
    const [{ tasks }, model] = [this.opened.lab, { key: this.#key }];
    void this.#mapping.ask(tasks.batch.prepare(model, this.#overrides, ""));
    void this.#exhibit.ask(tasks.train.calibrate(model, this.#overrides));
  }

  protected override render(): TemplateResult {
    const [{ gauge }, mapping, exhibit] = [this.app, this.#mapping.value, this.#exhibit.value];
    const models = gauge.models().map(({ id, title }): Choice => [id, title]);
    const chooseModel = (key: string): void => {
      [this.#key, this.#overrides] = [key, { inputs: [] }];
      this.#mapping.clear();
      this.#calibrate();
    };
    const choose = (input: number | "measured", chosen: Feed): void => {
      this.#overrides = withFeed(this.#overrides, input, chosen);
      this.#calibrate();
    };
    return html`<section class="panel" aria-labelledby="calibration-data">
        <h2 id="calibration-data"><span class="step">1</span>Data</h2>
        <div class="fields">
          <label>Calculator to adjust${select("Calculator to adjust", models, this.#key, chooseModel)}</label>
          ${mapping && feedCard(this.file, "Measured result", mapping.measured, (chosen) => choose("measured", chosen))}
        </div>
        ${mapping && feeds(this.file, gauge.model(this.#key).description, mapping, choose)}
        ${failure(this.#exhibit.failure)}
      </section>
      ${exhibit ? this.#results(exhibit) : nothing}`;
  }

  #results(exhibit: Exhibit): TemplateResult {
    const { simulated } = this.proposal;
    const { title, version } = this.app.gauge.model(this.#key).description;
    const facts = [
      `Calibration of ${this.#key}, version ${version}, on ${this.file.source?.file.name ?? ""}.`,
    ];
    const save = (): void =>
      saveReport({ title, facts, exhibit, parts: exhibit.sections.map(part), simulated });
    return html`<section
      class="panel"
      aria-labelledby="calibration-results"
      ?inert=${this.#exhibit.isPending}
    >
      <h2 id="calibration-results"><span class="step">2</span>Result</h2>
      ${conclusion(exhibit)} ${notes(exhibit.notes)} ${use(this.app, exhibit, save)}
      <div>${folds(exhibit.sections, simulated, true)}</div>
    </section>`;
  }
}

customElements.define("sg-calibrator", Calibrator);
