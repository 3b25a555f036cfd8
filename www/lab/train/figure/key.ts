/** How each series looks, and the key that says so. Shape and dash differ as well as colour. */

import { render, svg } from "lit";
import type { SVGTemplateResult } from "lit";

export const LETTER_WIDTH = 6.6;
const LINE_HEIGHT = 20;

export interface Look {
  colour: string;
  dash: string;
  /** A ring or an outline, and not a solid shape. */
  hollow: boolean;
}

export interface Keyed extends Look {
  name: string;
  shape: "dot" | "line" | "block";
}

const COLOURS = ["--accent", "--raises", "--ink", "--green", "--violet", "--muted"];
const DASHES = ["", "6 3", "2 2", "9 3 2 3", "12 4", "1 4"];

export function look(series: number): Look {
  const at = series % COLOURS.length;
  return { colour: `var(${COLOURS[at] ?? ""})`, dash: DASHES[at] ?? "", hollow: at % 2 === 1 };
}

function swatch({ shape, colour, dash, hollow }: Keyed): SVGTemplateResult {
  const fill = hollow ? "none" : colour;
  if (shape === "dot")
    return svg`<circle cx="12" r="3.5" fill=${fill} stroke=${colour} stroke-width="1.3" />`;
  if (shape === "block")
    return svg`<rect x="4" y="-5" width="14" height="10" fill=${fill} stroke=${colour} />`;
  return svg`<line x2="19" stroke=${colour} stroke-width="2" stroke-dasharray=${dash || "none"} />`;
}

/** Makes a chart taller, and draws `content` in the new room at its top. */
export function addAbove(chart: SVGSVGElement, height: number, content: unknown): void {
  const [left = 0, top = 0, width = 0, tall = 0] = (chart.getAttribute("viewBox") ?? "")
    .split(" ")
    .map(Number);
  chart.setAttribute("viewBox", [left, top - height, width, tall + height].join(" "));
  chart.setAttribute("height", String(tall + height));
  const group = chart.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "g"));
  group.setAttribute("transform", `translate(0 ${top - height})`);
  group.setAttribute("text-anchor", "start");
  render(content, group);
}

export function addKey(chart: SVGSVGElement, series: Keyed[], width: number): void {
  if (series.length === 0) return;
  let [x, y] = [0, LINE_HEIGHT / 2];
  const entries = series.map((one) => {
    const length = 34 + one.name.length * LETTER_WIDTH;
    if (x > 0 && x + length > width) [x, y] = [0, y + LINE_HEIGHT];
    const place = `translate(${x} ${y})`;
    x += length;
    return svg`<g transform=${place}>${swatch(one)}<text x="23" y="4" fill="var(--ink)">${one.name}</text></g>`;
  });
  addAbove(chart, y + LINE_HEIGHT / 2, entries);
}
