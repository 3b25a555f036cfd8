/** The form that says what to predict from what. */

import { html, nothing } from "lit";
import type { TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Better, Choices, MappingDescription, Proposal } from "../../../build/full/core.js";
import type { Description } from "../../core/gauge.ts";
import { valueOf } from "../../element/view.ts";
import { select } from "../batch/open/controls.ts";
import type { Choice } from "../batch/open/controls.ts";
import type { TableFile } from "../batch/open/table-file.ts";
import { feeds } from "./feeds.ts";
import { withFeed } from "./flow.ts";

/** The choices that no score depends on. */
export type Labels = Partial<Pick<Choices, "title" | "better">>;

export interface Form {
  file: TableFile;
  choices: Choices;
  /** The calculator whose chemistry reads an analysis, and the columns that it finds. */
  reader: Description;
  analysis: MappingDescription | undefined;
  offersOxides: boolean;
  leftOut: Proposal["leftOut"];
  change(change: Partial<Choices>): void;
  relabel(change: Labels): void;
  chooseTarget(column: number): void;
  useOxides(on: boolean): void;
}

const DIRECTIONS: Choice[] = [
  ["", "Neither"],
  ["higher", "Higher"],
  ["lower", "Lower"],
];

function tick(label: string, checked: boolean, toggle: () => void): TemplateResult {
  return html`<label class="tick"
    ><input type="checkbox" .checked=${live(checked)} @change=${toggle} /><span>${label}</span></label
  >`;
}

export function choicesForm(form: Form): TemplateResult {
  const { file, choices, analysis } = form;
  const { target, inputs, oxides } = choices;
  const source = choices.source ?? undefined;
  const numeric = (file.table?.columns ?? []).flatMap(({ title, numeric }, at) =>
    numeric ? [{ title, at }] : [],
  );
  const reported = oxides ? (analysis?.inputs.map(({ column }) => column) ?? []) : [];
  const free = numeric.filter(({ at }) => at !== target && at !== source && !reported.includes(at));
  const toggle = (at: number): void =>
    form.change({
      inputs: inputs.includes(at)
        ? inputs.filter((own) => own !== at)
        : [...inputs, at].sort((a, b) => a - b),
    });
  const chooseSource = (value: string): void => {
    const column = value ? Number(value) : undefined;
    form.change({ source: column, inputs: inputs.filter((at) => at !== column) });
  };
  const stillOut = form.leftOut.filter(([columns]) => !oxides && !columns.some((at) => inputs.includes(at)));
  const reasons = stillOut.map(([, reason]) => reason);
  const targets = numeric.map(({ title, at }): Choice => [at.toString(), title]);
  const columns = (file.table?.columns ?? []).map(({ title }, at): Choice => [at.toString(), title]);
  const sources: Choice[] = [["", "None"], ...columns.filter((_, at) => at !== target)];
  return html`<div class="fields">
      <label
        >Predict${select("Predict", targets, target.toString(), (value) => form.chooseTarget(Number(value)))}</label
      >
      <label
        >Source, such as the
        quarry${select("Source, such as the quarry", sources, source?.toString() ?? "", chooseSource)}</label
      >
      <label
        >Better result, to judge a
        limit${select("Better result, to judge a limit", DIRECTIONS, choices.better ?? "", (value) => form.relabel({ better: (value || undefined) as Better | undefined }))}</label
      >
      <label
        >Name of the calculator<input
          maxlength="80"
          placeholder=${file.table?.columns[target]?.name ?? ""}
          .value=${choices.title}
          @change=${(event: Event) => form.relabel({ title: valueOf(event) })}
      /></label>
    </div>
    <fieldset>
      <legend>From these inputs. Tick only what you will know for a new sample.</legend>
      <div class="ticks">
        ${form.offersOxides ? tick("Oxide analysis, as seven balances", Boolean(oxides), () => form.useOxides(!oxides)) : nothing}
        ${free.map(({ title, at }) => tick(title, inputs.includes(at), () => toggle(at)))}
      </div>
    </fieldset>
    ${reasons.length > 0 ? html`<p class="muted">${reasons.join(" ")}</p>` : nothing}
    ${oxides && analysis ? feeds(file, form.reader, analysis, (input, feed) => form.change({ oxides: withFeed(oxides, input, feed) })) : nothing}`;
}
