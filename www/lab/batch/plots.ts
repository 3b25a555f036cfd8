/** The two charts, with their keys, drawn again when the page changes width. */

import { html, nothing } from "lit";
import type { TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import type { Contribution, Headings, RowSummary } from "../../../build/full/core.js";
import type { Description } from "../../core/gauge.ts";
import { PageElement } from "../../page/page-view.ts";
import { Width } from "../width.ts";
import { MAX_MEASURED_MARKS, MAX_NAMED, beeswarm, rangePlot } from "./charts.ts";
import { counted } from "./open/controls.ts";
import "./plots.css";

/** From this width the charts stand side by side, with this gap, as in the style sheet. */
const SIDE_BY_SIDE = 720;
const GAP = 32;

export class BatchPlots extends PageElement {
  static override properties = {
    rows: { attribute: false },
    model: { attribute: false },
    headings: { attribute: false },
    limit: { attribute: false },
    contributions: { attribute: false },
  };

  declare rows: readonly RowSummary[];
  declare model: Description;
  declare headings: Headings;
  declare limit: number | undefined;
  declare contributions: Contribution[][] | undefined;

  readonly #width = new Width(this);

  protected override render(): TemplateResult | typeof nothing {
    const { rows, model, headings, limit, contributions } = this;
    const whole = this.#width.value;
    if (whole === undefined) return nothing;
    const width = whole < SIDE_BY_SIDE ? whole : (whole - GAP) / 2;
    const answered = rows.filter(({ range }) => range);
    const hasMeasured = answered.some(({ measured }) => measured);
    const illustrative = model.evidence === "illustrative";
    const key = (mark: string, text: string): TemplateResult =>
      html`<span class="key key-${mark}">${text}</span>`;
    const some =
      contributions && contributions.length < answered.length
        ? `${counted(contributions.length)} samples, at even steps through the file.`
        : "";
    return html`<figure>
        <h3>Ranges${limit === undefined ? "" : " against the limit"}</h3>
        ${guard([rows, limit, width], () => rangePlot(rows, model, headings, limit, width))}
        <figcaption class="muted">
          ${key("band", headings.range)} ${headings.rangeFirst ? nothing : key("estimate", headings.estimate)}
          ${hasMeasured ? key("inside", "measured") : nothing}
          ${answered.some(({ measured }) => measured?.outside) ? key("outside", "measured, outside") : nothing}
          ${answered.length > MAX_NAMED ? html`<p>${counted(answered.length)} samples, from the lowest to the highest. ${answered.length > MAX_MEASURED_MARKS ? `Neighbours share a line${hasMeasured ? ", and the measured results are thinned" : ""}.` : ""}</p>` : nothing}
        </figcaption>
      </figure>
      <figure>
        <h3>What drives the batch</h3>
        ${
          contributions
            ? html`${guard([contributions, width], () => beeswarm(contributions, model.target.unit, width))}
                <figcaption class="muted">
                  ${key("low", "lower half of its values")} ${key("high", "upper half")}
                  <p>
                    SHAP values, compared with ${model.background}.
                    ${illustrative ? "They show the simulation's assumptions, not findings." : ""} ${some}
                  </p>
                </figcaption>`
            : html`<p class="muted">Working out the contributions…</p>`
        }
      </figure>`;
  }
}

customElements.define("sg-batch-plots", BatchPlots);
