/** Runs in the worker. */

import { lesson } from "../../../build/full/core.js";
import type { Calculator, Lesson, LessonChoices } from "../../../build/full/core.js";
import type { Typed } from "../../element/view.ts";
import { openCalculator } from "../model-choice.ts";
import type { ModelChoice } from "../model-choice.ts";

export interface Question {
  model: ModelChoice;
  values: Typed;
  units: Typed;
  choices: LessonChoices;
}

/** A user's model file can be large, so it is not read again for every keystroke. */
let last: { key: string; calculator: Calculator } | undefined;

export const teach = {
  lesson({ model, values, units, choices }: Question): Lesson {
    if (last?.key !== model.key) {
      const calculator = openCalculator(model);
      last?.calculator.free();
      last = { key: model.key, calculator };
    }
    return lesson(last.calculator, values, units, choices);
  },
};
