/** The batch at a glance: every range against the limit, and what drives the answers. */

import * as Plot from "@observablehq/plot";
import { group, max, mean, median, min } from "d3-array";
import type { Contribution, Headings, RowSummary } from "../../../build/full/core.js";
import type { Description } from "../../core/gauge.ts";
import { logTicks } from "../../element/result.ts";
import { evenly } from "./evenly.ts";

/** Up to this many samples each have their name. */
export const MAX_NAMED = 30;
/** More ranges than this cannot each have a line of pixels, so neighbours share one. */
const MAX_LINES = 320;
export const MAX_MEASURED_MARKS = 300;
const MAX_DRIVERS = 12;
const LETTER_WIDTH = 6.4;

const STYLE = { fontFamily: "inherit", fontSize: "12px", background: "none", overflow: "visible" };

function shortened(text: string, width: number): string {
  const letters = Math.floor(width / LETTER_WIDTH);
  return text.length > letters ? `${text.slice(0, letters - 1)}…` : text;
}

/** Plot labels each group of marks, which is not allowed inside a single image. */
function asImage(chart: Element, label: string): Element {
  for (const marks of chart.querySelectorAll("[aria-label]")) marks.removeAttribute("aria-label");
  chart.setAttribute("role", "img");
  chart.setAttribute("aria-label", label);
  return chart;
}

export function rangePlot(
  rows: readonly RowSummary[],
  model: Description,
  { rangeFirst }: Headings,
  limit: number | undefined,
  width: number,
): Element {
  const ranked = rows
    .flatMap(({ range, measured, sample, position }) =>
      range ? [{ ...range, measured, name: sample || `row ${position}` }] : [],
    )
    .sort((a, b) => (rangeFirst ? a.low + a.high - b.low - b.high : a.estimate - b.estimate))
    .map((row, rank) => ({ ...row, rank }));
  const count = ranked.length;
  const isNamed = count <= MAX_NAMED;
  const lines = [...group(ranked, ({ rank }) => Math.floor((rank * MAX_LINES) / count)).values()].map(
    (line) => {
      const margin = count <= MAX_LINES / 4 ? 0.28 : 0.5;
      return {
        low: min(line, ({ low }) => low),
        high: max(line, ({ high }) => high),
        estimate: mean(line, ({ estimate }) => estimate),
        from: (line[0]?.rank ?? 0) - margin,
        to: (line.at(-1)?.rank ?? 0) + margin,
      };
    },
  );
  const measured = ranked.flatMap(({ rank, measured }) => (measured ? [{ rank, ...measured }] : []));
  // Those outside are thinned apart from the rest, so that a rare one is never lost.
  const marked = [false, true].flatMap((side) =>
    evenly(
      measured.filter(({ outside }) => outside === side),
      MAX_MEASURED_MARKS,
    ),
  );
  const limits = limit === undefined ? [] : [limit];
  const extent = [
    ...lines.flatMap(({ low = 0, high = 0 }) => [low, high]),
    ...marked.map(({ value }) => value),
    ...limits,
  ];
  const isLog = model.scale === "log" && extent.every((value) => value > 0);
  const nameWidth = Math.min(0.3 * width, LETTER_WIDTH * (1 + (max(ranked, ({ name }) => name.length) ?? 0)));
  const chart = Plot.plot({
    width,
    height: 58 + (isNamed ? count * (count > 14 ? 16 : 24) : MAX_LINES),
    marginTop: 20,
    marginBottom: 38,
    marginLeft: isNamed ? nameWidth + 10 : 48,
    marginRight: 12,
    style: STYLE,
    x: {
      type: isLog ? "log" : "linear",
      label: model.target.unit || model.target.label,
      labelArrow: false,
      labelAnchor: "center",
      labelOffset: 34,
      grid: true,
      inset: 10,
      ticks: isLog ? logTicks(min(extent) ?? 1, max(extent) ?? 1) : width / 90,
      tickFormat: (value: number) => Number(value.toPrecision(8)).toString(),
    },
    y: {
      domain: [count - 0.5, -0.5],
      label: null,
      tickSize: 0,
      ticks: isNamed ? ranked.map(({ rank }) => rank) : [0, Math.floor(count / 2) - 1, count - 1],
      tickFormat: (rank: number) =>
        isNamed ? shortened(ranked[rank]?.name ?? "", nameWidth) : String(rank + 1),
    },
    marks: [
      Plot.rect(lines, {
        x1: "low",
        x2: "high",
        y1: "from",
        y2: "to",
        fill: "var(--band)",
        r: isNamed ? 2 : 0,
        shapeRendering: isNamed ? "auto" : "crispEdges",
      }),
      Plot.ruleX(rangeFirst ? [] : lines, {
        x: "estimate",
        y1: "from",
        y2: "to",
        stroke: "var(--accent)",
        strokeWidth: 2.5,
      }),
      Plot.ruleX(limits, { stroke: "var(--ink)", strokeWidth: 1.5, strokeDasharray: "4 3" }),
      Plot.text(limits, {
        x: Plot.identity,
        text: (value: number) => `limit ${value.toString()}`,
        frameAnchor: "top",
        dy: -15,
        fill: "var(--ink)",
        fontWeight: 600,
      }),
      Plot.dot(
        marked.filter(({ outside }) => !outside),
        {
          x: "value",
          y: "rank",
          r: isNamed ? 3.5 : 2,
          stroke: "var(--ink)",
          fill: "var(--paper)",
          strokeWidth: 1.2,
        },
      ),
      Plot.dot(
        marked.filter(({ outside }) => outside),
        {
          x: "value",
          y: "rank",
          r: isNamed ? 5 : 3.5,
          symbol: "times",
          stroke: "var(--danger)",
          strokeWidth: 2,
        },
      ),
    ],
  });
  return asImage(
    chart,
    "The range of each sample, from the lowest to the highest. The table has the numbers.",
  );
}

/** Offsets from −1 to 1 that set dots of nearly the same value above and below each other. */
function spread(values: number[], binWidth: number): number[] {
  const counts = new Map<number, number>();
  const steps = values.map((value) => {
    const bin = Math.round(value / binWidth);
    const earlier = counts.get(bin) ?? 0;
    counts.set(bin, earlier + 1);
    return Math.ceil(earlier / 2) * (earlier % 2 ? 1 : -1);
  });
  const widest = Math.max(2.5, ...steps);
  return steps.map((step) => step / widest);
}

interface Dot {
  contribution: number;
  /** Whether its input is above the median. */
  isHigh: boolean;
  y: number;
}

export function beeswarm(samples: Contribution[][], unit: string, width: number): Element {
  const all = samples.flat();
  const size = (parts: Contribution[]): number =>
    mean(parts, ({ contribution }) => Math.abs(contribution)) ?? 0;
  const drivers = [...group(all, ({ name }) => name).values()]
    .sort((a, b) => size(b) - size(a))
    .slice(0, MAX_DRIVERS);
  const reach = max(all, ({ contribution }) => Math.abs(contribution)) || 1;
  const dots = drivers.flatMap((parts, line): Dot[] => {
    const middle = median(parts, ({ value }) => value) ?? 0;
    const offsets = spread(
      parts.map(({ contribution }) => contribution),
      (10 * reach) / width,
    );
    return parts.map(({ contribution, value }, at) => ({
      contribution,
      isHigh: value > middle,
      y: line + 0.12 + 0.24 * (offsets[at] ?? 0),
    }));
  });
  const labels = drivers.map((parts) => parts[0]?.label ?? "");
  const chart = Plot.plot({
    width,
    height:
      42 + drivers.length * Math.max(48, Math.min(samples.length > 60 ? 110 : 60, 336 / drivers.length)),
    marginTop: 4,
    marginBottom: 38,
    marginLeft: 4,
    marginRight: 12,
    style: STYLE,
    x: {
      label: unit ? `Contribution, ${unit}` : "Contribution",
      labelArrow: false,
      labelAnchor: "center",
      labelOffset: 34,
      inset: 10,
      ticks: width / 90,
      tickFormat: (value: number) =>
        value > 0 ? `+${value.toString()}` : value.toString().replace("-", "−"),
    },
    y: { domain: [drivers.length - 0.5, -0.5], axis: null },
    marks: [
      Plot.ruleY(
        labels.map((_, line) => line + 0.12),
        { stroke: "var(--rule)" },
      ),
      Plot.ruleX([0], { stroke: "var(--edge)" }),
      Plot.text(labels, {
        y: (_, line: number) => line - 0.33,
        frameAnchor: "left",
        fill: "var(--ink)",
        stroke: "var(--paper)",
        strokeWidth: 5,
      }),
      Plot.dot(dots, {
        x: "contribution",
        y: "y",
        r: samples.length > 60 ? 2.2 : 3.2,
        fill: ({ isHigh }: Dot) => (isHigh ? "var(--raises)" : "var(--paper)"),
        stroke: ({ isHigh }: Dot) => (isHigh ? "var(--raises)" : "var(--lowers)"),
        strokeWidth: 1.1,
      }),
    ],
  });
  return asImage(chart, `Contributions of each sample. The largest first: ${labels.join(", ")}.`);
}
