/** The answer: headline, evidence grade, and the range drawn against the limit. */

import { ticks } from "d3-array";
import { html, nothing, svg } from "lit";
import type { TemplateResult } from "lit";
import type { Answer, Evidence } from "../core/gauge.ts";
import { leadsWithRange, percent } from "./format.ts";
import { isMissing, whyRefused } from "./notes.ts";
import type { View } from "./view.ts";

export function grade(evidence: Evidence): TemplateResult {
  return html`<span class="grade ${evidence}"><span class="unseen">Evidence grade: </span>${evidence}</span>`;
}

/** The line under a headline: the range, the verdict, and whether there is a caution. */
export function summary({ shown, limit, notes }: Answer): string {
  const parts = [
    shown?.detail,
    limit && (limit.verdict ? `${limit.verdict} the limit` : "limit not assessed"),
    notes.some(({ severity }) => severity === "caution") && "see the caution",
  ];
  return parts.filter(Boolean).join(" · ");
}

export function result(view: View): TemplateResult {
  const { description, answer } = view;
  const isPending = view.pasted?.guess !== undefined;
  const shown = isPending ? undefined : answer.shown;
  const waiting = answer.notes.every((note) => note.severity !== "refusal" || isMissing(note));
  return html`<section class="result" aria-label="Result">
    <div class="heading">
      <h2 part="title">${description.target.label}</h2>
      ${grade(answer.evidence)}
    </div>
    <div role="status" class=${shown ? "answer" : "no-answer"}>
      ${
        shown
          ? html`<span class="headline" part="headline">${shown.headline}</span>
              <span class="unit">${answer.unit}</span>
              <p class="detail">${summary(answer)}</p>`
          : html`<span class="headline">${waiting && !isPending ? "Enter test results" : "No answer"}</span>
              <p class="detail">
                ${isPending ? "Say whether the pasted values are in the right order." : whyRefused(view)}
              </p>`
      }
    </div>
    ${isPending ? nothing : rangeChart(view)}
  </section>`;
}

/** One, two and five of each power of ten: fewer over a long stretch, and even steps over a short one. */
export function logTicks(min: number, max: number): number[] {
  const [first, last] = [Math.floor(Math.log10(min)), Math.ceil(Math.log10(max))];
  const powers = Array.from({ length: last - first + 1 }, (_, step) => first + step);
  const multiples = powers.length > 4 ? [1] : [1, 2, 5];
  const values = powers.flatMap((power) =>
    multiples.map((multiple) => Number(`${multiple.toString()}e${power.toString()}`)),
  );
  const inside = values.filter((value) => value >= min && value <= max);
  return inside.length >= 3
    ? inside.filter((_, at) => at % Math.ceil(inside.length / 8) === 0)
    : ticks(min, max, 5);
}

/** Charts given the same `others` to make room for share one scale. */
export function rangeChart(
  { description, answer }: Pick<View, "description" | "answer">,
  others: number[] = [],
): TemplateResult | typeof nothing {
  const { estimate, low, high, shown } = answer;
  if (estimate === undefined || low === undefined || high === undefined || !shown) return nothing;
  const limit = answer.limit?.value;
  const marks = [description.usual.min, description.usual.max, low, high, limit ?? low, ...others];
  const isLog = description.scale === "log" && marks.every((mark) => mark > 0);
  const [warp, unwarp] = isLog ? [Math.log, Math.exp] : [Number, Number];
  const [least, most] = [warp(Math.min(...marks)), warp(Math.max(...marks))];
  const margin = (most - least) * 0.1 || 1;
  const [start, end] = [!isLog && least >= 0 ? Math.max(0, least - margin) : least - margin, most + margin];
  const share = (value: number): number => 0.02 + (0.96 * (warp(value) - start)) / (end - start);
  const x = (value: number): string => percent(share(value));
  const labelled = isLog ? logTicks(unwarp(start), unwarp(end)) : ticks(start, end, 6);
  const words = `Range from ${shown.low} to ${shown.high}${limit === undefined ? "" : `, limit ${limit.toString()}`}`;
  return html`<svg class="range ${answer.evidence}" part="range" height="54" role="img" aria-label=${words}>
    <line x1="0" x2="100%" y1="35" y2="35" />
    ${labelled.map((tick) => svg`<line x1=${x(tick)} x2=${x(tick)} y1="35" y2="39" /><text x=${x(tick)} y="50">${tick}</text>`)}
    <rect class="band" x=${x(low)} width=${percent(share(high) - share(low))} y="17" height="13" rx="3" />
    ${leadsWithRange(shown) ? nothing : svg`<line class="centre" x1=${x(estimate)} x2=${x(estimate)} y1="15" y2="32" />`}
    ${
      limit === undefined
        ? nothing
        : svg`<line class="limit" x1=${x(limit)} x2=${x(limit)} y1="13" y2="35" /><text class="limit" x=${x(limit)} y="10">limit ${limit}</text>`
    }
  </svg>`;
}
