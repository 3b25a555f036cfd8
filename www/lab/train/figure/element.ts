/** One figure, drawn once it is on show and again when its width changes. */

import { html, nothing } from "lit";
import type { TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { PageElement } from "../../../page/page-view.ts";
import { Width } from "../../width.ts";
import type { Drawing } from "./draw.ts";
import { savePng, saveSvg } from "./image.ts";

export class FigureElement extends PageElement {
  static override properties = { drawing: { attribute: false }, remark: {} };

  declare drawing: Drawing;
  /** Goes after the title of a saved image. */
  declare remark: string;

  readonly #width = new Width(this);

  protected override render(): TemplateResult {
    const [{ drawing, remark }, width] = [this, this.#width.value];
    return html`<figure>
      <div class="figure-heading">
        <h4>${drawing.title}</h4>
        <button aria-label="Save ${drawing.title} as SVG" @click=${() => saveSvg(drawing, remark)}>
          SVG
        </button>
        <button aria-label="Save ${drawing.title} as PNG" @click=${() => savePng(drawing, remark)}>
          PNG
        </button>
      </div>
      ${guard([drawing, width], () => width && drawing.draw(width))}
      ${drawing.caption ? html`<figcaption class="muted">${drawing.caption}</figcaption>` : nothing}
    </figure>`;
  }
}

customElements.define("sg-figure", FigureElement);
