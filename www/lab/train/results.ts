/** What a training found. */

import { html, nothing } from "lit";
import type { TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { live } from "lit/directives/live.js";
import type { Exhibit, Ranking } from "../../../build/full/core.js";
import type { App } from "../../page/page-view.ts";
import { conclusion, fold, folds, part, shapPart, sheet } from "./exhibit.ts";
import type { Part } from "./exhibit.ts";
import { saveReport } from "./report.ts";
import type { Run } from "./run.ts";
import { use } from "./use.ts";

export interface Setting {
  app: App;
  title: string;
  fileName: string;
  method: string;
  data: Exhibit | undefined;
  simulated: boolean;
}

function leaderboard(run: Run, { leaderboard, entries, sentences }: Ranking): TemplateResult {
  const name = (text: string, row: number): unknown =>
    row < entries && entries > 1
      ? html`<label class="learner"
          ><input
            type="radio"
            name="learner"
            .checked=${live(row === run.place)}
            @change=${() => run.examine(row)}
          />${text}</label
        >`
      : text;
  return html`<div class="leaderboard">
    ${sheet(leaderboard, name)}
    ${sentences.length > 0 ? html`<p class="muted">${sentences.join(" ")}</p>` : nothing}
  </div>`;
}

function report(run: Run, ranking: Ranking, exhibit: Exhibit, setting: Setting): void {
  const { title, fileName, method, data, simulated } = setting;
  const learner = ranking.leaderboard.rows[run.place]?.[0] ?? "";
  const facts = [`File: ${fileName}. Method: ${method}, with seed ${run.choices.seed}. Learner: ${learner}.`];
  const board: Part = {
    title: "Leaderboard",
    note: ranking.sentences.join(" "),
    sheets: [ranking.leaderboard],
    drawings: [],
  };
  const shap = run.shap ? [shapPart(run.shap)] : [];
  const details = [...ranking.sections, ...(data?.sections ?? [])].map(part);
  saveReport({
    title,
    facts,
    exhibit,
    simulated,
    parts: [board, ...exhibit.sections.map(part), ...shap, ...details],
  });
}

/** `working` shows while a learner is fitted. */
export function results(run: Run, ranking: Ranking, setting: Setting, working: unknown): TemplateResult {
  const [{ exhibit, shap }, { app, simulated }] = [run, setting];
  const learner = ranking.entries > 1 ? `: ${ranking.leaderboard.rows[run.place]?.[0] ?? ""}` : "";
  return html`<section class="panel findings" aria-labelledby="training-results">
    <h2 id="training-results" tabindex="-1"><span class="step">3</span>Result${learner}</h2>
    <div class="verdict" ?inert=${run.work !== undefined}>
      ${exhibit && [conclusion(exhibit), use(app, exhibit, () => report(run, ranking, exhibit, setting))]}
    </div>
    ${leaderboard(run, ranking)} ${working}
    <div ?inert=${run.work !== undefined}>
      ${exhibit && folds(exhibit.sections, simulated, true)}
      ${shap || run.isExplaining ? guard([shap], () => fold(shapPart(shap), simulated)) : nothing}
      ${folds(ranking.sections, simulated)}
    </div>
  </section>`;
}
