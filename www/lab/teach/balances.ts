/** From a composition to its closure, and on to its balances. */

import { html, mathml, nothing, svg } from "lit";
import type { TemplateResult } from "lit";
import type { BalanceSide, BalancesFigure, ClosedPart, WorkedBalance } from "../../../build/full/core.js";
import { fixed, signed } from "../../element/format.ts";
import type { Context } from "./context.ts";
import { enclosed, filledIn, inline, working } from "./equation.ts";
import { across, bar, more, named, rounded, upright } from "./parts.ts";

export function balancesChapter(figure: BalancesFigure, context: Context): TemplateResult {
  const parts = figure.parts.map((part) => ({ ...part, label: named(context.description, part.label) }));
  const chosen = figure.balances[Math.min(context.picks.balance, figure.balances.length - 1)];
  if (!chosen) return html``;
  return html`<p>
      Percentages are tied together: if one rises, others must fall. So the model predicts from
      <b>balances</b>, each of which weighs one group of parts against another.
    </p>
    <div class="pair">
      <div class="stack">
        <h3>1. Close the analysis to 100 %</h3>
        ${closure(parts, chosen, context)}
      </div>
      <div class="stack">
        <h3>2. Weigh one group against another</h3>
        ${balanceList(figure.balances, chosen, context)} ${scales(chosen, parts)}
      </div>
    </div>
    <p class="message story">
      <b>${chosen.label}.</b> A typical part is ${rounded(chosen.numerator.mean)}&nbsp;% on side A and
      ${rounded(chosen.denominator.mean)}&nbsp;% on side B. The logarithm of that ratio, scaled, is
      <b>${signed(chosen.value, 2)}</b>. It is zero when the sides are level, and doubling either side moves
      it equally far.
      ${
        chosen.floored === undefined
          ? nothing
          : `The model sees ${signed(chosen.floored, 2)}, because it raises traces to a floor.`
      }
    </p>
    <div>${more("The equation, step by step", steps(chosen, parts))}</div>`;
}

function closure(parts: ClosedPart[], chosen: WorkedBalance, { answer }: Context): TemplateResult {
  const x = across([0, ...parts.map(({ closed }) => closed)]);
  const row = ({ label, given, closed }: ClosedPart, at: number): TemplateResult => {
    const side = chosen.numerator.parts.includes(at) ? "A" : chosen.denominator.parts.includes(at) ? "B" : "";
    return html`<tr>
      <th scope="row">${label}</th>
      <td class="number">${given === undefined ? "none" : rounded(given, 5)}</td>
      <td class="number">${rounded(closed, closed < 1 ? 2 : closed < 10 ? 3 : 4)}</td>
      <td class="drawn"><svg aria-hidden="true">${bar(x(0), x(closed), `side${side}`)}</svg></td>
      <td><b>${side}</b></td>
    </tr>`;
  };
  const gaps = parts.some(({ given }) => given === undefined);
  return html`<table class="bars closure" aria-label="Closure">
      <thead>
        <tr>
          <th scope="col">Part</th>
          <th scope="col" class="number">Given</th>
          <th scope="col" class="number">Closed</th>
          <th scope="col" colspan="2" class="number">Side</th>
        </tr>
      </thead>
      <tbody>
        ${parts.map(row)}
      </tbody>
    </table>
    <p class="muted">
      ${answer.total === undefined ? nothing : `As reported it totals ${fixed(answer.total, 2)} %.`}
      ${gaps ? "Gaps are filled as the sample's notes say. Then every" : "Every"} part is multiplied by the
      same factor, which changes no ratio.
    </p>`;
}

function balanceList(balances: WorkedBalance[], chosen: WorkedBalance, context: Context): TemplateResult {
  const x = across([0, ...balances.map(({ value }) => value)]);
  const button = (balance: WorkedBalance, at: number): TemplateResult =>
    html`<button
      aria-pressed=${balance === chosen ? "true" : "false"}
      @click=${() => context.pick({ balance: at })}
    >
      <span>${balance.label}</span>
      <svg aria-hidden="true">
        ${bar(x(0), x(balance.value), balance.value < 0 ? "sideB" : "sideA")}${upright(x(0))}
      </svg>
      <span class="number">${signed(balance.value, 2)}</span>
    </button>`;
  return html`<div class="balance-list" role="group" aria-label="Balances">${balances.map(button)}</div>`;
}

/** A pair of scales that tips towards the heavier side. */
function scales({ numerator, denominator, value }: WorkedBalance, parts: ClosedPart[]): TemplateResult {
  const dip = (22 * value) / (1.5 + Math.abs(value));
  const pan = (name: string, side: BalanceSide, x: number, y: number): TemplateResult =>
    svg`<g transform="translate(${x} ${y})">
      <path class="strings" d="M-36 34 0 0 36 34" />
      <path class="side${name}" d="M-42 34 H42 Q38 56 20 56 H-20 Q-38 56 -42 34" />
      <text y="49">${name}: ${rounded(side.mean)}</text>
    </g>`;
  const names = (side: BalanceSide): string => side.parts.map((part) => parts[part]?.label).join(", ");
  return html`<figure class="scales">
    <svg viewBox="-160 -26 320 108" aria-hidden="true">
      <path class="stand" d="M0 0 -10 80 H10Z" />
      <path class="beam" d="M-90 ${dip} 90 ${-dip}" />
      <circle r="4" />
      ${pan("A", numerator, -90, dip)}${pan("B", denominator, 90, -dip)}
    </svg>
    <figcaption>
      <span><b>A</b> ${names(numerator)}</span> <span><b>B</b> ${names(denominator)}</span>
    </figcaption>
  </figure>`;
}

function steps(balance: WorkedBalance, parts: ClosedPart[]): TemplateResult {
  const { numerator, denominator, normaliser, value } = balance;
  const mean = (name: string): TemplateResult => mathml`<msub><mi>g</mi><mtext>${name}</mtext></msub>`;
  const geometricMean = (name: string, side: BalanceSide): TemplateResult => {
    const members = side.parts.flatMap((part) => parts[part] ?? []);
    const product = (factor: (part: ClosedPart) => TemplateResult): TemplateResult[] => {
      const factors = members.map((part, at) =>
        at ? mathml`<mo form="infix">×</mo>${factor(part)}` : factor(part),
      );
      if (members.length === 1) return factors.map(inline);
      const close = mathml`<msup><mo stretchy="false">)</mo><mrow><mn>1</mn><mo lspace="0" rspace="0">/</mo><mn>${members.length}</mn></mrow></msup>`;
      return [mathml`<mo stretchy="false">(</mo>`, ...factors, close].map(inline);
    };
    const forms = [product(({ label }) => mathml`<mtext>${label}</mtext>`)];
    if (members.length > 1) forms.push(product(({ closed }) => filledIn(rounded(closed, 4))));
    return working(mean(name), forms, rounded(side.mean, 4));
  };
  const [r, s] = [numerator.parts.length, denominator.parts.length];
  const logRatio = (above: unknown, below: unknown): TemplateResult =>
    mathml`<mo>×</mo><mi>ln</mi><mspace width="0.2em" /><mfrac><mrow>${above}</mrow><mrow>${below}</mrow></mfrac>`;
  // On one line, because a root does not stretch over a fraction where no mathematics font is installed.
  const root = mathml`<msqrt><mn>${r}</mn><mo>×</mo><mn>${s}</mn><mo>/</mo>${enclosed(mathml`<mn>${r}</mn><mo>+</mo><mn>${s}</mn>`)}</msqrt>`;
  const means = [filledIn(rounded(numerator.mean, 4)), filledIn(rounded(denominator.mean, 4))] as const;
  const forms = [
    inline(mathml`${root}${logRatio(mean("A"), mean("B"))}`),
    inline(mathml`<mn>${rounded(normaliser, 4)}</mn>${logRatio(...means)}`),
  ];
  const raised = parts.filter((part) => part.raised !== undefined);
  return html`<h3>1. The geometric mean of each side</h3>
    ${geometricMean("A", numerator)}${geometricMean("B", denominator)}
    <h3>2. The logarithm of their ratio, scaled by the sizes of the groups</h3>
    ${working(mathml`<mi>b</mi>`, forms, fixed(value, 3))}
    ${
      raised.length > 0
        ? html`<p class="muted">
            A log-ratio magnifies the scatter of traces, so inside the model they are raised to a floor:
            ${raised.map((part) => `${part.label} to ${rounded(part.raised ?? NaN)}\u00a0%`).join(", ")}.
          </p>`
        : nothing
    }`;
}
