/** The answer and its range as each input varies. */

import * as Plot from "@observablehq/plot";
import { extent } from "d3-array";
import { html } from "lit";
import type { TemplateResult } from "lit";
import type { WhatIfCurve, WhatIfPoint } from "../../../build/full/core.js";
import { leadsWithRange } from "../../element/format.ts";
import { logTicks } from "../../element/result.ts";
import { answeredGround, chart, key, plainTick, refusedGround } from "./chart.ts";
import type { Context } from "./context.ts";
import { more, named, rounded, table, titled } from "./parts.ts";

export function whatIfChapter(curves: WhatIfCurve[], context: Context): TemplateResult {
  const { description, answer } = context;
  const outcomes = curves.flatMap(({ points }) => points.flatMap(({ outcome }) => outcome ?? []));
  const [least = 0, most = 1] = extent(outcomes.flatMap(({ low, high }) => [low, high]));
  const y: Plot.ScaleOptions =
    description.scale === "log" && least > 0
      ? { type: "log", domain: [least, most], ticks: logTicks(least, most), tickFormat: plainTick }
      : { domain: [least, most], nice: 4, ticks: 4 };
  const target = titled(description.target);
  const title = ({ input }: WhatIfCurve): string =>
    titled({ ...input, label: named(description, input.label) });
  const figure = (curve: WhatIfCurve): TemplateResult =>
    html`<figure>
      <figcaption><b>${title(curve)}</b></figcaption>
      ${chart(`${target} as ${curve.input.label} varies`, (width) => draw(curve, y, width))}
    </figure>`;
  const hasCentre = outcomes.some(({ shown }) => !leadsWithRange(shown));
  const entries: [string, string][] = [
    ["band", answer.evidence === "illustrative" ? "Range typical for such rock" : "90 % range"],
    [hasCentre ? "sample" : "before", `This sample: ${answer.shown?.headline ?? ""}`],
    ["refused", "The calculator would refuse"],
  ];
  return html`<p>
      Each chart moves one
      input${curves.some(({ part }) => part) ? ". A part of a whole cannot move alone, so the other parts give way in proportion" : " and holds the others still"}.
      A steep curve means that the input matters here. The curves show what the model does, not what would
      happen to a stone.
    </p>
    <h3>${target}</h3>
    ${key(...(hasCentre ? [["centre", "Estimate"] as [string, string], ...entries] : entries))}
    <div class="multiples ${curves.length > 6 ? "many" : ""}">${curves.map(figure)}</div>
    <div>
      ${more(
        "The numbers as tables",
        curves.map((curve) => numbers(curve, title(curve), target)),
      )}
    </div>`;
}

function draw({ input, points }: WhatIfCurve, y: Plot.ScaleOptions, width: number): Element {
  const range = {
    x: "value",
    y1: ({ outcome }: WhatIfPoint) => outcome?.low,
    y2: ({ outcome }: WhatIfPoint) => outcome?.high,
  };
  // As in the calculator, an answer that leads with its range gets no centre.
  const centre = ({ outcome }: WhatIfPoint): number | undefined =>
    leadsWithRange(outcome?.shown) ? undefined : outcome?.estimate;
  const own = points.filter(({ value }) => value === input.value);
  const edge = { x: "value", stroke: "var(--accent)", strokeWidth: 0.75 };
  return Plot.plot({
    width,
    height: Math.min(200, 40 + 0.6 * width),
    marginTop: 8,
    marginRight: 12,
    marginBottom: 22,
    marginLeft: 18 + 7 * Math.max(...Array.from(y.domain ?? [], (end) => rounded(Number(end), 2).length)),
    x: { domain: [input.over.min, input.over.max], ticks: width / 70, label: null },
    y: { ...y, label: null },
    marks: [
      refusedGround(),
      answeredGround(
        points,
        ({ value }) => value,
        ({ outcome }) => outcome,
      ),
      Plot.gridY({ ticks: y.ticks }),
      Plot.areaY(points, { ...range, fill: "var(--accent)", fillOpacity: 0.2 }),
      Plot.lineY(points, { ...edge, y: range.y1 }),
      Plot.lineY(points, { ...edge, y: range.y2 }),
      Plot.lineY(points, { ...edge, y: centre, strokeWidth: 2.5 }),
      Plot.ruleX(own, { ...range, strokeWidth: 2 }),
      Plot.dot(own, { x: "value", y: centre, r: 4.5, fill: "#fff", stroke: "#000", strokeWidth: 2 }),
    ],
  });
}

/** Every fifth point, the sample, and the points on either side of a refusal. */
function numbers({ input, points }: WhatIfCurve, title: string, target: string): TemplateResult {
  const rows = points
    .filter(({ value, outcome }, at) => {
      const borders = [points[at - 1], points[at + 1]].some((next) => !next || !next.outcome !== !outcome);
      return borders || value === input.value || (outcome && at % 5 === 0);
    })
    .map(({ value, outcome }) => [
      `${rounded(value, 4)}${value === input.value ? " (this sample)" : ""}`,
      outcome ? `${outcome.shown.low} to ${outcome.shown.high}` : "refused",
      outcome?.shown.estimate,
      outcome?.evidence,
    ]);
  return table(`${target} by ${title}`, [title, "Range", "Centre", "Grade"], rows);
}
