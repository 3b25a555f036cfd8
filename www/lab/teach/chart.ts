/** A chart drawn by Observable Plot at the width that it is given. */

import * as Plot from "@observablehq/plot";
import { html } from "lit";
import type { TemplateResult } from "lit";
import { PageElement } from "../../page/page-view.ts";
import { Width } from "../width.ts";

type Draw = (width: number) => Element;

class Chart extends PageElement {
  static override properties = { draw: { attribute: false } };

  declare draw: Draw;
  readonly #width = new Width(this);

  protected override render(): unknown {
    const drawing = this.#width.value === undefined ? undefined : this.draw(this.#width.value);
    drawing?.setAttribute("aria-hidden", "true");
    return drawing;
  }
}

customElements.define("sg-lesson-chart", Chart);

/** `words` stand in for the picture. Its numbers belong in a table nearby. */
export function chart(words: string, draw: Draw): TemplateResult {
  return html`<sg-lesson-chart role="img" aria-label=${words} .draw=${draw}></sg-lesson-chart>`;
}

/** Grey hatching over the whole frame, for what the calculator refuses. Answers are drawn on top. */
export const refusedGround = (): Plot.Markish =>
  Plot.frame({ fill: "url(#refused)", stroke: null, inset: 1 });

export const refusedPattern = html`<svg class="unseen" aria-hidden="true">
  <pattern id="refused" width="6" height="6" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
    <rect width="6" height="6" fill="var(--wash)" />
    <rect width="1.5" height="6" fill="var(--rule)" />
  </pattern>
</svg>`;

/** Clears the hatching behind each unbroken run of answered points, which lie along `x`. */
export function answeredGround<T>(
  points: T[],
  x: (point: T) => number,
  answered: (point: T) => unknown,
): Plot.Markish {
  const runs: [number, number][] = [];
  let run: [number, number] | undefined;
  for (const point of points) {
    if (!answered(point)) run = undefined;
    else if (run) run[1] = x(point);
    else runs.push((run = [x(point), x(point)]));
  }
  return Plot.rect(runs, { x1: "0", x2: "1", fill: "var(--paper)" });
}

export function key(...entries: [style: string, meaning: string][]): TemplateResult {
  return html`<ul class="key">
    ${entries.map(([style, meaning]) => html`<li><span class="swatch ${style}"></span>${meaning}</li>`)}
  </ul>`;
}

/** A log scale would write 0.5 as `500m`. */
export const plainTick = (value: number): string => Number(value.toPrecision(3)).toString();
