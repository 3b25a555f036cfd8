/** "How it works": one chapter at a time, beside the sample that it is about. */

import { html, nothing } from "lit";
import type { TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { Chapter, Lesson, LessonChoices, LessonFigure } from "../../../build/full/core.js";
import type { Answer, Example } from "../../core/gauge.ts";
import type { StoneGauge } from "../../element/stone-gauge.ts";
import { grade } from "../../element/result.ts";
import { Fields, fieldUnits } from "../../element/view.ts";
import type { Typed } from "../../element/view.ts";
import { modelTabs, unknownModel } from "../../page/model-tabs.ts";
import { PageView } from "../../page/page-view.ts";
import type { Shelved } from "../../page/shelf.ts";
import { CHAPTERS, drawChapter, linkName, linkedChapter } from "./chapters.ts";
import { refusedPattern } from "./chart.ts";
import type { Context, Picks } from "./context.ts";
import { Freshness } from "./freshness.ts";
import { chooser } from "./parts.ts";
import { dial, exampleButtons, exampleMenu } from "./sample.ts";
import { Tutor } from "./tutor.ts";
import "./teach.css";
import "./figures.css";
import "./network.css";
import "./tables.css";

const FIRST_PICKS: Picks = {
  neuron: 0,
  balance: 2,
  dilution: 6,
  decimalComma: (0.5).toLocaleString().includes(","),
  copyReport: "",
};

/** What is known about the model on show. */
interface Study {
  shelved: Shelved;
  fields: Fields;
  values: Typed;
  answer: Answer;
  choices: LessonChoices;
  picks: Picks;
  dialled: string;
  lesson?: Lesson | Error;
  /** The last figure. While there is none to show it holds its place unseen, so that the page stays put. */
  drawn?: { figure: LessonFigure; answer: Answer };
}

export class HowView extends PageView {
  readonly #tutor = new Tutor();
  #study: Study | undefined;
  readonly #freshness = new Freshness(() => this.requestUpdate());
  #question = "";
  #typedHere: Typed | undefined;

  protected override willUpdate(): void {
    const { gauge, shelf, route } = this.app;
    const shelved = shelf.find(route.model);
    const earlier = this.#study?.shelved.key === shelved?.key ? this.#study : undefined;
    const choices = { ...earlier?.choices, chapter: linkedChapter(route.chapter) };
    const asked = JSON.stringify([shelved?.key, route.values, route.units, choices]);
    if (asked === this.#question) return;
    [this.#question, this.#study] = [asked, undefined];
    if (!shelved) return;

    const fields = new Fields(gauge, shelved.model.description, route.units);
    const { values } = route;
    const units = fieldUnits(fields.description, route.units);
    const answer = shelved.model.predict(values, { units, explain: "none" });
    const kept = earlier ?? { picks: FIRST_PICKS, dialled: "" };
    this.#study = {
      ...kept,
      shelved,
      fields,
      values,
      answer,
      choices,
      picks: { ...kept.picks, copyReport: "" },
    };

    const follows = earlier?.answer.status === "ok" && [earlier.values, this.#typedHere].includes(values);
    const answered = this.#freshness.ask(follows);
    const model = { key: shelved.key, file: shelved.file };
    this.#tutor.ask({ model, values, units, choices }, (lesson) => {
      if (this.#study?.shelved.key !== shelved.key) return;
      const figure = lesson instanceof Error ? undefined : lesson.figure;
      this.#change({ lesson, drawn: figure ? { figure, answer } : this.#study.drawn });
      answered();
    });
  }

  protected override render(): TemplateResult {
    const study = this.#study;
    const content = study ? keyed(study.shelved.key, this.#layout(study)) : unknownModel;
    return html`${modelTabs(this.app)}${content}${refusedPattern}`;
  }

  #layout(study: Study): TemplateResult {
    const { shelved, fields, answer, lesson, dialled } = study;
    const { values, units, limit } = this.app.route;
    const select = (name: string): void => this.#change({ dialled: name });
    return html`<div class="teach">
      <section class="panel lesson" aria-label="Lesson" aria-busy=${this.#freshness.busy}>
        ${
          lesson instanceof Error
            ? html`<p class="message error" role="alert">The figures could not be made: ${lesson.message}</p>`
            : lesson
              ? this.#chapter(study, lesson)
              : html`<p class="muted">Starting…</p>`
        }
      </section>
      <aside aria-label="The sample">
        ${dial(fields, answer, { name: dialled, select, type: this.#type })}
        ${exampleMenu(fields, values, this.#fill)}
        <stone-gauge
          compact
          .model=${shelved.model}
          .values=${values}
          .units=${units}
          .limit=${limit}
          @change=${this.#record}
        ></stone-gauge>
      </aside>
    </div>`;
  }

  #chapter(study: Study, { chapters, chapter, figure, examples }: Lesson): TemplateResult {
    const { answer, drawn } = study;
    const tab = (id: Chapter, at: number) => ({
      label: html`<span class="count">${at + 1}</span>${CHAPTERS[id].tab}`,
      pressed: id === chapter,
      press: () => this.app.keep({ chapter: linkName(id) }),
    });
    const offers = answer.status !== "ok" || (!figure && !this.#freshness.busy);
    const state = offers || !figure ? "withheld" : this.#freshness.stale ? "late" : "";
    const cautions = offers ? [] : answer.notes.filter(({ severity }) => severity === "caution");
    const next = chapters[chapters.indexOf(chapter) + 1];
    const turn = (next: Chapter): void => {
      this.app.keep({ chapter: linkName(next) });
      this.querySelector("h2")?.focus({ preventScroll: true });
      this.scrollIntoView();
    };
    return html`${chooser("Chapters", chapters.map(tab), "chapters")}
      <div class="heading">
        <h2 tabindex="-1">${CHAPTERS[chapter].title}</h2>
        ${grade(answer.evidence)}
      </div>
      ${cautions.map(({ message }) => html`<p class="message caution narrow">${message}</p>`)}
      <div class="stage">
        <div class="stack figure ${state}">
          ${drawn?.figure.kind === chapter ? drawChapter(drawn.figure, this.#context(study, drawn.answer)) : nothing}
          <div class="actions">
            <sg-link-button .app=${this.app}></sg-link-button>
            ${next ? html`<button class="next end" @click=${() => turn(next)}>Next: ${CHAPTERS[next].title}</button>` : nothing}
          </div>
        </div>
        ${offers ? this.#offer(study, examples) : state ? html`<p class="muted waiting">Working…</p>` : nothing}
      </div>`;
  }

  /** Says why there is no figure, and offers samples that have one. */
  #offer({ fields, answer }: Study, examples: Example[]): TemplateResult {
    const refusals = answer.notes.filter(({ severity }) => severity === "refusal");
    const untouched = answer.inputs.length === 0 && refusals.every(({ code }) => code === "missing-input");
    const why = untouched
      ? "Every figure here is worked out live for one sample."
      : answer.status === "ok"
        ? "These inputs feed none of the networks."
        : `The calculator gives no answer, so there is nothing to explain. ${refusals[0]?.message ?? ""}`;
    const any = examples.length > 0;
    return html`<div class="stack offer">
      <p role="status">${why}</p>
      <p>${any ? "Start from an example, or enter your own values." : "Enter the sample's values."}</p>
      ${any ? exampleButtons(fields, examples, this.#start) : nothing}
    </div>`;
  }

  #context({ fields, choices, picks }: Study, answer: Answer): Context {
    return {
      description: fields.description,
      answer,
      choices,
      picks,
      choose: (change) => this.#choose(change),
      pick: (change) => this.#change({ picks: { ...(this.#study?.picks ?? picks), ...change } }),
      type: this.#type,
    };
  }

  #change(change: Partial<Study>): void {
    this.#study &&= { ...this.#study, ...change };
    this.requestUpdate();
  }

  #choose(change: LessonChoices): void {
    this.#change({ choices: { ...this.#study?.choices, ...change } });
  }

  readonly #fill = (values: Typed): void => {
    this.#typedHere = values;
    this.app.keep({ values });
  };

  /** The element reports the values that it was given too, and keeping those would drop the sample's name. */
  readonly #record = ({ target }: Event): void => {
    const { values } = target as StoneGauge;
    if (!this.hidden && values !== this.app.route.values) this.#fill(values);
  };

  readonly #type = (values: Typed): void => this.#fill({ ...this.app.route.values, ...values });

  /** The button that was pressed is about to go, so the focus moves to the chapter. */
  readonly #start = (values: Typed): void => {
    this.#fill(values);
    this.querySelector("h2")?.focus({ preventScroll: true });
  };
}
