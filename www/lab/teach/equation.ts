/** Equations in MathML. Browsers do not break a formula across lines, so each is set as a run of short ones. */

import { html, mathml, nothing } from "lit";
import type { TemplateResult } from "lit";
import type { MathToken, Variable, WorkedEquation } from "../../../build/full/core.js";

export function symbol({ letter, index }: Variable): TemplateResult {
  return index ? mathml`<msub><mi>${letter}</mi><mn>${index}</mn></msub>` : mathml`<mi>${letter}</mi>`;
}

export function inline(content: unknown): TemplateResult {
  return html`<math displaystyle="true">${content}</math>`;
}

/** A number that comes from the sample, and not from the model. */
export function filledIn(text: string): TemplateResult {
  return mathml`<mn class="filled">${text}</mn>`;
}

const bracket = (sign: string): TemplateResult => mathml`<mo stretchy="false">${sign}</mo>`;

export const enclosed = (inside: unknown): TemplateResult => mathml`${bracket("(")}${inside}${bracket(")")}`;

function typeset(token: MathToken, before: MathToken | undefined, filled: boolean): TemplateResult {
  switch (token.kind) {
    case "number":
      return mathml`<mn>${token.text}</mn>`;
    case "function":
      return mathml`<mi>${token.name}</mi>${bracket("(")}`;
    case "operator": {
      const form = !before || before.kind === "function" ? "prefix" : "infix";
      return token.sign === ")" ? bracket(")") : mathml`<mo form=${form}>${token.sign}</mo>`;
    }
    case "variable": {
      const { text, value } = token.variable;
      if (!filled) return symbol(token.variable);
      return value < 0 && before?.kind === "operator" ? enclosed(filledIn(text)) : filledIn(text);
    }
  }
}

/** One piece for each term of a sum. */
function pieces(tokens: MathToken[], filled: boolean): TemplateResult[] {
  const terms: TemplateResult[][] = [[]];
  tokens.forEach((token, at) => {
    const before = tokens[at - 1];
    if (token.kind === "operator" && "+−".includes(token.sign) && before && before.kind !== "function") {
      terms.push([]);
    }
    terms.at(-1)?.push(typeset(token, before, filled));
  });
  return terms.map(inline);
}

/** `subject = …` with each further form on a line of its own, under the first equals sign. */
export function working(subject: unknown, forms: unknown[], result: string): TemplateResult {
  const equals = inline(mathml`<mo form="infix">=</mo>`);
  const line = (form: unknown, at: number): TemplateResult =>
    html`<span>${at ? nothing : inline(subject)}${equals}</span>
      <span
        >${form}${at === forms.length - 1 ? inline(mathml`<mo form="infix">=</mo><mn class="result">${result}</mn>`) : nothing}</span
      >`;
  return html`<div class="worked">${forms.map(line)}</div>`;
}

export function equation({ subject, right, reduced }: WorkedEquation): TemplateResult {
  const forms = [pieces(right, false), pieces(right, true)];
  return working(symbol(subject), reduced.length ? [...forms, pieces(reduced, true)] : forms, subject.text);
}
