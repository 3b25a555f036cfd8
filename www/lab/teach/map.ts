/** One network beside the consensus: two maps, and a cut through both. */

import * as Plot from "@observablehq/plot";
import { extent } from "d3-array";
import { html } from "lit";
import type { TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { MapFigure, MapPoint, Rivals, Sweep } from "../../../build/full/core.js";
import { logTicks } from "../../element/result.ts";
import { valueOf } from "../../element/view.ts";
import { answeredGround, chart, key, plainTick, refusedGround } from "./chart.ts";
import type { Context } from "./context.ts";
import { networkChooser } from "./network.ts";
import { more, rounded, table, titled } from "./parts.ts";

/** The figure, with its two inputs looked up. */
type Survey = MapFigure & { x: Sweep; y: Sweep; colour: Plot.ScaleOptions; ticks: number[] };

const ends = ({ over }: Sweep): [number, number] => [over.min, over.max];
const both = ({ results }: MapPoint): number[] => (results ? [results.network, results.consensus] : []);

export function mapChapter(figure: MapFigure, context: Context): TemplateResult {
  const { inputs, choice, jump, squares, section } = figure;
  const [x, y] = [inputs[figure.across], inputs[figure.up]];
  if (!x || !y) return html``;
  const [least = 1, most = 1] = extent([...squares, ...section].flatMap(both));
  const colour: Plot.ScaleOptions = { type: "log", scheme: "viridis", domain: [least, most] };
  const survey: Survey = { ...figure, x, y, colour, ticks: logTicks(least, most) };
  const target = titled(context.description.target);
  const panel = (title: string, rival: keyof Rivals): TemplateResult =>
    html`<figure class="map">
      <figcaption>
        <b>${title}</b>
        <span>Jumps by up to <b>${jump[rival].toFixed(1)}×</b> from one square to the next</span>
      </figcaption>
      ${chart(`${title}, over ${x.label} and ${y.label}`, (width) => drawMap(survey, rival, width, context))}
    </figure>`;
  const legend = (width: number): Element =>
    Plot.legend({
      color: survey.colour,
      label: target,
      width,
      ticks: survey.ticks,
      tickFormat: plainTick,
      marginRight: 10,
    });
  return html`<p>
      A network can fit its own samples well and do anything in between. These maps vary two inputs, within
      the range of the network's own data, and hold the others still. Look for cliffs, and for ridges that run
      the wrong way.
    </p>
    ${networkChooser(choice, context)}
    <div class="actions">
      ${axisMenu("Across", inputs, x, (across) => context.choose({ across, up: across === y.name ? x.name : y.name }))}
      ${axisMenu("Up", inputs, y, (up) => context.choose({ up, across: up === x.name ? y.name : x.name }))}
    </div>
    <div class="pair">
      ${panel(`${choice.chosen} alone`, "network")}${panel("The consensus", "consensus")}
    </div>
    <div class="pair">
      ${chart(`Colour scale of ${target}: brighter is higher`, legend)}
      ${key(["sample", "This sample. Press a map to move it"], ["refused", "The calculator would refuse"])}
    </div>
    <figure>
      <figcaption><b>Along the dotted line</b> <span>${target}</span></figcaption>
      ${chart(`${choice.chosen} and the consensus along ${x.label}`, (width) => drawSection(survey, width))}
    </figure>
    ${key(["lone", `${choice.chosen} alone`], ["centre", "The consensus"])}
    <div>${more("The numbers as tables", tables(survey, target))}</div>`;
}

function axisMenu(
  name: string,
  inputs: Sweep[],
  chosen: Sweep,
  choose: (name: string) => void,
): TemplateResult {
  return html`<label>
    ${name}
    <select @change=${(event: Event) => choose(valueOf(event))}>
      ${inputs.map((it) => html`<option value=${it.name} .selected=${live(it === chosen)}>${it.label}</option>`)}
    </select>
  </label>`;
}

/** Every `step`th square in both directions, as rows from the top. */
function thinned({ squares, side }: MapFigure, step: number): MapPoint[][] {
  const kept = (_: unknown, at: number): boolean => at % step === Math.floor(step / 2);
  const rows = Array.from({ length: side }, (_, row) => squares.slice(row * side, (row + 1) * side));
  return rows
    .filter(kept)
    .map((row) => row.filter(kept))
    .reverse();
}

function drawMap(survey: Survey, rival: keyof Rivals, width: number, context: Context): Element {
  const { x, y, squares, side, colour } = survey;
  const result = (point: MapPoint): number | undefined => point.results?.[rival];
  const answered = (points: MapPoint[]): MapPoint[] => points.filter(({ results }) => results);
  const text = (point: MapPoint): string => rounded(result(point) ?? NaN, 2);
  const at = { x: "across", y: "up" };
  const plot = Plot.plot({
    width,
    height: Math.min(width, 340) - 10,
    marginTop: 22,
    marginRight: 8,
    marginBottom: 36,
    x: { domain: ends(x), label: titled(x), ticks: 5, labelArrow: false, labelAnchor: "center" },
    y: { domain: ends(y), label: titled(y), ticks: 5, labelArrow: false },
    color: colour,
    marks: [
      refusedGround(),
      Plot.raster(squares.map(result), {
        width: side,
        height: side,
        x1: x.over.min,
        x2: x.over.max,
        y1: y.over.min,
        y2: y.over.max,
        imageRendering: "pixelated",
      }),
      Plot.ruleY([y.value], { stroke: "#fff", strokeDasharray: "2 3", strokeWidth: 1.5 }),
      Plot.text(answered(thinned(survey, 8).flat()), {
        ...at,
        text,
        fill: "#fff",
        stroke: "#222",
        strokeWidth: 2.5,
      }),
      Plot.dot([[x.value, y.value]], { r: 6, fill: "#fff", stroke: "#000", strokeWidth: 2 }),
    ],
  });
  plot.addEventListener("click", (event) => {
    const { offsetX, offsetY } = event as MouseEvent;
    const under = (axis: "x" | "y", pixel: number, { name, over }: Sweep): [string, string] => {
      const value = Number(plot.scale(axis)?.invert?.(pixel));
      return [name, rounded(Math.max(over.min, Math.min(over.max, value)))];
    };
    context.type(Object.fromEntries([under("x", offsetX, x), under("y", offsetY, y)]));
  });
  return plot;
}

function drawSection({ x, section, colour, ticks }: Survey, width: number): Element {
  const line = (rival: keyof Rivals, style: Plot.LineYOptions): Plot.Markish =>
    Plot.lineY(section, { x: "across", y: (point: MapPoint) => point.results?.[rival], ...style });
  return Plot.plot({
    width,
    height: 190,
    marginTop: 8,
    marginRight: 8,
    marginBottom: 36,
    x: { domain: ends(x), label: titled(x), labelArrow: false, labelAnchor: "center" },
    y: { type: "log", domain: colour.domain, ticks, tickFormat: plainTick, label: null, inset: 6 },
    marks: [
      refusedGround(),
      answeredGround(
        section,
        ({ across }) => across,
        ({ results }) => results,
      ),
      Plot.gridY(ticks),
      Plot.ruleX([x.value], { stroke: "var(--edge)" }),
      line("network", { stroke: "var(--raises)", strokeWidth: 2, strokeDasharray: "5 3" }),
      line("consensus", { stroke: "var(--accent)", strokeWidth: 2.5 }),
    ],
  });
}

function tables(survey: Survey, target: string): TemplateResult[] {
  const { x, y, choice } = survey;
  const rows = thinned(survey, 5);
  const headings = [
    `${titled(y)}, down; ${titled(x)}, across`,
    ...(rows[0] ?? []).map(({ across }) => rounded(across)),
  ];
  const grid = (title: string, rival: keyof Rivals): TemplateResult => {
    const cell = ({ results }: MapPoint): string => (results ? rounded(results[rival], 2) : "refused");
    const cells = rows.map((row) => [rounded(row[0]?.up ?? NaN), ...row.map(cell)]);
    return table(`${title}: ${target}`, headings, cells);
  };
  const along = survey.section
    .filter((point, at) => point.results && at % 8 === 0)
    .map((point) => [rounded(point.across), ...both(point).map((value) => rounded(value, 2))]);
  return [
    grid(`${choice.chosen} alone`, "network"),
    grid("The consensus", "consensus"),
    table(`Along the dotted line: ${target}`, [titled(x), `${choice.chosen} alone`, "The consensus"], along),
  ];
}
