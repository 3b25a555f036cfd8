import type { LessonChoices } from "../../../build/full/core.js";
import type { Answer, Description } from "../../core/gauge.ts";
import type { Typed } from "../../element/view.ts";

/** What the reader is looking at within a figure. None of it needs the worker. */
export interface Picks {
  neuron: number;
  balance: number;
  dilution: number;
  decimalComma: boolean;
  copyReport: string;
}

/** Everything that a chapter draws from, beside its figure. */
export interface Context {
  description: Description;
  /** The answer for the values that the figure was made from. */
  answer: Answer;
  choices: LessonChoices;
  picks: Picks;
  choose(change: LessonChoices): void;
  pick(change: Partial<Picks>): void;
  /** Changes some inputs of the sample. */
  type(values: Typed): void;
}
