/** Draws the figures that the core describes. */

import * as Plot from "@observablehq/plot";
import { max } from "d3-array";
import type { Figure, Layer, Point, ShapFigures } from "../../../../build/full/core.js";
import { beeswarm } from "../../batch/charts.ts";
import { LETTER_WIDTH, addKey, look } from "./key.ts";
import type { Keyed, Look } from "./key.ts";

/** A figure that can be drawn at any width. */
export interface Drawing {
  title: string;
  caption: string;
  /** Whether several fit side by side even on a narrow page. */
  isSmall: boolean;
  draw(width: number): SVGSVGElement;
}

const STYLE = { fontFamily: "inherit", fontSize: "12px", background: "none", overflow: "visible" };
const BAR_HEIGHT = 20;
const SHAPES = {
  dots: "dot",
  line: "line",
  guide: "line",
  columns: "block",
  bars: "block",
  ranges: "block",
  cells: "block",
} as const;
const BAND: Look = { colour: "var(--band)", dash: "", hollow: false };

const tick = (value: number): string => Number(value.toPrecision(10)).toString().replace("-", "−");

function shortened(text: string, width: number): string {
  const letters = Math.max(2, Math.floor(width / LETTER_WIDTH));
  return text.length > letters ? `${text.slice(0, letters - 1)}…` : text;
}

/** `lane` and `lanes` place a layer of bars among the others of its row. */
function marks(
  { mark, points }: Layer,
  { colour, dash, hollow }: Look,
  lane: number,
  lanes: number,
  width: number,
): Plot.Markish {
  const paint = { stroke: colour, fill: hollow ? "none" : colour };
  const middle = ({ y }: Point): number => y + (0.8 * (lane + 0.5)) / lanes - 0.4;
  const half = 0.34 / lanes;
  switch (mark) {
    case "dots":
      return Plot.dot(points, {
        x: "x",
        y: "y",
        r: points.length > 250 ? 1.8 : 2.8,
        ...paint,
        fillOpacity: 0.55,
        strokeWidth: hollow ? 1.4 : 0.7,
        title: "label",
      });
    case "line":
      return Plot.line(points, { x: "x", y: "y", stroke: colour, strokeDasharray: dash, strokeWidth: 1.5 });
    case "guide":
      return Plot.line(points, { x: "x", y: "y", stroke: "var(--edge)", strokeDasharray: "4 3" });
    case "columns":
      return Plot.rectY(points, {
        x1: "low",
        x2: "high",
        y: "y",
        fill: paint.fill,
        stroke: hollow ? colour : "none",
        inset: 0.5,
      });
    case "ranges":
      return Plot.ruleX(points, {
        x: "x",
        y1: "low",
        y2: "high",
        stroke: colour,
        strokeWidth: Math.max(1, (0.75 * width) / points.length),
      });
    case "bars":
      return [
        Plot.rect(points, {
          x1: 0,
          x2: "x",
          y1: (bar: Point) => middle(bar) - half,
          y2: (bar: Point) => middle(bar) + half,
          ...paint,
          fillOpacity: 0.75,
        }),
        Plot.ruleY(points, { y: middle, x1: "low", x2: "high", stroke: "var(--ink)" }),
        Plot.text(points, {
          x: ({ high }: Point) => Math.max(high, 0),
          y: middle,
          text: "label",
          textAnchor: "start",
          dx: 5,
          fill: "var(--ink)",
        }),
      ];
    case "cells":
      return [
        Plot.rect(points, {
          x1: ({ x }: Point) => x - 0.5,
          x2: ({ x }: Point) => x + 0.5,
          y1: ({ y }: Point) => y - 0.5,
          y2: ({ y }: Point) => y + 0.5,
          fill: ({ low }: Point) => (low < 0 ? "var(--lowers)" : "var(--raises)"),
          fillOpacity: ({ low }: Point) => 0.04 + 0.5 * Math.abs(low),
          inset: 1,
          title: "label",
        }),
        // Without room for a value, its sign still shows.
        Plot.text(points, {
          x: "x",
          y: "y",
          fill: "var(--ink)",
          fontSize: 10.5,
          text: ({ label, low }: Point) => (width / lanes > 29 ? label : low < 0 ? "−" : "+"),
        }),
      ];
  }
}

function frame({ x, y, rows, layers }: Figure, width: number, isSmall: boolean): Plot.PlotOptions {
  const axis = { labelArrow: false, labelAnchor: "center", tickFormat: tick } as const;
  const xAxis = { ...axis, label: x || null, labelOffset: 34, ticks: Math.max(2, width / 90) };
  if (rows.length === 0) {
    const height = isSmall ? 150 : Math.min(340, Math.max(240, 0.66 * width));
    const tallest = max(layers, ({ points }) => max(points, (point) => Math.abs(point.y))) ?? 0;
    const marginLeft =
      30 + LETTER_WIDTH * (isSmall ? 2 : Math.max(4, Math.abs(Math.log10(tallest || 1)) + 2));
    const yAxis = {
      ...axis,
      label: y,
      labelOffset: marginLeft - 2,
      grid: true,
      nice: true,
      ticks: height / 55,
    };
    return { height, marginLeft, x: { ...xAxis, inset: 6 }, y: yAxis };
  }
  const isGrid = layers[0]?.mark === "cells";
  const letters = (max(rows, (name) => name.length) ?? 0) + (isGrid ? 4 : 1);
  const nameWidth = Math.min(0.46 * width, LETTER_WIDTH * letters);
  const ticks = rows.map((_, row) => row);
  const name = (row: number): string =>
    shortened(`${isGrid ? `${row + 1} ` : ""}${rows[row] ?? ""}`, nameWidth);
  const names = { domain: [rows.length - 0.5, -0.5], label: null, ticks, tickSize: 0, tickFormat: name };
  const numbers = {
    domain: [-0.5, rows.length - 0.5],
    label: null,
    ticks,
    tickSize: 0,
    tickFormat: (row: number) => tick(row + 1),
  };
  return {
    height: 46 + rows.length * (8 + BAR_HEIGHT * Math.max(1, 0.75 * layers.length)),
    marginLeft: nameWidth + 8,
    marginRight: isGrid ? 2 : 44,
    x: isGrid ? numbers : { ...xAxis, grid: true, ticks: Math.max(2, (width - nameWidth) / 90) },
    y: names,
  };
}

function draw(figure: Figure, width: number, isSmall: boolean): SVGSVGElement {
  const options = {
    width,
    marginTop: 10,
    marginBottom: 38,
    marginRight: 12,
    ...frame(figure, width, isSmall),
  };
  const inner = width - (options.marginLeft ?? 0) - options.marginRight;
  const series = figure.layers.filter(({ mark }) => mark !== "guide" && mark !== "ranges");
  const lookOf = (layer: Layer): Look =>
    layer.mark === "ranges" ? BAND : look(Math.max(0, series.indexOf(layer)));
  const drawn = figure.layers.map((layer, at) =>
    marks(layer, lookOf(layer), at, layer.mark === "cells" ? figure.rows.length : series.length, inner),
  );
  const chart = Plot.plot({
    ...options,
    style: STYLE,
    opacity: { type: "identity" },
    marks: drawn,
  }) as SVGSVGElement;
  // Plot labels each group of marks, which is not allowed inside a single image.
  for (const group of chart.querySelectorAll("[aria-label]")) group.removeAttribute("aria-label");
  chart.setAttribute("role", "img");
  chart.setAttribute("aria-label", figure.title);
  const named = figure.layers.filter(({ name }) => name);
  addKey(
    chart,
    named.map((layer): Keyed => ({ name: layer.name, shape: SHAPES[layer.mark], ...lookOf(layer) })),
    width,
  );
  return chart;
}

export function drawing(figure: Figure): Drawing {
  const isSmall = figure.layers[0]?.mark === "columns";
  return {
    title: figure.title,
    caption: figure.caption,
    isSmall,
    draw: (width) => draw(figure, width, isSmall),
  };
}

export function swarmDrawing({ samples, unit, note }: ShapFigures): Drawing {
  const key: Keyed[] = [
    { name: "lower half of its values", shape: "dot", colour: "var(--lowers)", dash: "", hollow: true },
    { name: "upper half", shape: "dot", colour: "var(--raises)", dash: "", hollow: false },
  ];
  const drawSwarm = (width: number): SVGSVGElement => {
    const chart = beeswarm(samples, unit, width) as SVGSVGElement;
    addKey(chart, key, width);
    return chart;
  };
  return { title: "SHAP values", caption: note, isSmall: false, draw: drawSwarm };
}
