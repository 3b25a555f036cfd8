/** A transformer's tokens and attention maps. */

import { maxIndex } from "d3-array";
import { html, mathml, nothing, svg } from "lit";
import type { TemplateResult } from "lit";
import { styleMap } from "lit/directives/style-map.js";
import type { AttentionFigure, AttentionToken } from "../../../build/full/core.js";
import { fixed, percent } from "../../element/format.ts";
import type { Context } from "./context.ts";
import { inline } from "./equation.ts";
import { more, table } from "./parts.ts";

export function attentionChapter({ tokens, blocks }: AttentionFigure, context: Context): TemplateResult {
  const { answer, description } = context;
  const round = (at: number): string => `Round ${(at + 1).toString()}`;
  const heads = blocks.flatMap(({ heads }, at) =>
    heads.map((head, number) => attentionMap(`${round(at)}, head ${(number + 1).toString()}`, tokens, head)),
  );
  const several = heads.length > blocks.length;
  const last = blocks.at(-1)?.mean[0] ?? [];
  const favourite = maxIndex(last);
  return html`<p>
      A transformer turns each input into a <b>token</b>, a short list of numbers. The tokens then look at one
      another, and each takes a blend of what it sees. How much it takes from each is its <b>attention</b>.
    </p>
    ${
      description.evidence === "illustrative"
        ? html`<p class="message caution">
            <b>This transformer learnt from simulated samples.</b> The figures show how such a model computes.
            They are no finding about real stone.
          </p>`
        : nothing
    }
    <h3>1. Each input becomes a token</h3>
    ${tokenStrips(tokens)}
    <p class="muted">
      Each bar is one number, up for positive, with large ones squeezed to fit. A token depends on its own
      value alone, so change one and watch. The summary token starts the same for every sample.
    </p>
    <h3>2. The tokens look at one another</h3>
    ${blocks.map(({ mean }, at) => attentionMap(round(at), tokens, mean))}
    <p class="muted">
      Each row shares out 100&nbsp;%${several ? ", as the mean of several heads that look separately" : ""}.
      In the last round only the summary looks, because only it is read.
    </p>
    <p>
      In the last round the summary takes most from the token of <b>${tokens[favourite]?.label}</b>. Attention
      shows where the model looks, not what moves its answer: SHAP shows that.
    </p>
    <h3>3. The answer is read from the summary token</h3>
    <p class="message story"><b>${answer.shown?.headline}</b> ${answer.unit}, ${answer.shown?.detail}.</p>
    <div>
      ${several ? more("Each head on its own", heads) : nothing} ${more("The equations", equations)}
      ${more("The tokens as a table", tokenTable(tokens))}
    </div>`;
}

function tokenStrips(tokens: AttentionToken[]): TemplateResult {
  // A fixed scale that takes any size, so that one token's change moves no other's bars.
  const column = (value: number, at: number, all: number[]): TemplateResult => {
    const height = (0.5 * Math.abs(value)) / (0.3 + Math.abs(value));
    return svg`<rect
      class=${value < 0 ? "down" : "up"}
      x=${percent((at + 0.1) / all.length)}
      width=${percent(0.8 / all.length)}
      y=${percent(value < 0 ? 0.5 : 0.5 - height)}
      height=${percent(height)}
      rx="1"
    />`;
  };
  const strip = ({ label, valueText, numbers }: AttentionToken): TemplateResult =>
    html`<li>
      <span>${label} <b>${valueText}</b></span>
      <svg aria-hidden="true">
        ${numbers.map(column)}
        <line class="axis" x2="100%" y1="50%" y2="50%" />
      </svg>
    </li>`;
  return html`<ul class="tokens">
    ${tokens.map(strip)}
  </ul>`;
}

/** The chart is a table, so every shade has its number. */
function attentionMap(title: string, tokens: AttentionToken[], rows: number[][]): TemplateResult {
  const cell = (value: number): TemplateResult =>
    html`<span class="shade" style=${styleMap({ "--share": value })}>${fixed(100 * value, 1)} %</span>`;
  const cells = rows.map((shares, at) => [tokens[at]?.label, ...shares.map(cell)]);
  return html`<div class="attention">
    ${table(title, ["Row looks at column", ...tokens.map(({ label }) => label)], cells)}
  </div>`;
}

function tokenTable(tokens: AttentionToken[]): TemplateResult {
  const rows = (tokens[0]?.numbers ?? []).map((_, at) => [
    at + 1,
    ...tokens.map(({ numbers }) => fixed(numbers[at] ?? NaN, 3)),
  ]);
  return table(
    "The tokens as they enter the first round",
    ["Place", ...tokens.map(({ label }) => label)],
    rows,
  );
}

const sub = (letter: string, index: string): TemplateResult =>
  mathml`<msub><mi>${letter}</mi><mi>${index}</mi></msub>`;

const equations = html`<p>A token is its scaled input times a learnt list, plus another learnt list.</p>
  <p class="formula">
    ${inline(mathml`${sub("t", "j")}<mo>=</mo>${sub("x", "j")}${sub("w", "j")}<mo>+</mo>${sub("b", "j")}`)}
  </p>
  <p>
    In each head, a token gives a query <i>q</i>, a key <i>k</i> and a value <i>v</i>, each of
    <i>d</i> numbers. Token <i>i</i> attends most to the tokens whose keys match its query, and takes that
    blend of their values.
  </p>
  <p class="formula apart">
    ${inline(mathml`${sub("a", "ij")}<mo>=</mo><msub><mi>softmax</mi><mi>j</mi></msub><mspace width="0.2em" />
      <mfrac><mrow>${sub("q", "i")}<mo>⋅</mo>${sub("k", "j")}</mrow><msqrt><mi>d</mi></msqrt></mfrac>`)}
    ${inline(mathml`${sub("z", "i")}<mo>=</mo><munder><mo>∑</mo><mi>j</mi></munder>${sub("a", "ij")}${sub("v", "j")}`)}
  </p>
  <p>The blend is added to the token, which is normalised and passes through a small network.</p>`;
