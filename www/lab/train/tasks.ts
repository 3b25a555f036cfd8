/** Runs in the worker. */

import {
  Training,
  calibrate,
  exampleTable,
  freshSeed,
  leakLesson,
  methods,
  onProgress,
  preview,
  propose,
} from "../../../build/full/core.js";
import type {
  Choices,
  Exhibit,
  Overrides,
  Preset,
  Proposal,
  Ranking,
  ShapFigures,
} from "../../../build/full/core.js";
import { openTable, openedTable } from "../batch/open/tasks.ts";
import type { TableSource } from "../batch/open/tasks.ts";
import { openCalculator } from "../model-choice.ts";
import type { ModelChoice } from "../model-choice.ts";

/** Often enough for a smooth bar, and for the page to get a word in between. */
const SLICE_MS = 150;

let current: Training | undefined;

function started(): Training {
  if (!current) throw new Error("no training has been started");
  return current;
}

export const train = {
  exampleTable,
  freshSeed,
  leakLesson,
  methods,

  propose: (target?: number): Proposal => propose(openedTable(), target),
  preview: (choices: Choices): Exhibit => preview(openedTable(), choices),

  calibrate(model: ModelChoice, overrides: Overrides): Exhibit {
    const calculator = openCalculator(model);
    try {
      return calibrate(openedTable(), calculator, overrides);
    } finally {
      calculator.free();
    }
  },

  /** Gives the number of trials. `listener` hears what share of the present trial or fit is done. */
  async start(
    source: TableSource,
    choices: Choices,
    preset: Preset,
    listener: (done: number) => void,
  ): Promise<number> {
    current = new Training(await openTable(source), choices, preset);
    let last = 0;
    onProgress((done: number) => {
      if (performance.now() - last < SLICE_MS) return;
      last = performance.now();
      listener(done);
    });
    return current.trials();
  },

  run: (trial: number): string => started().run(trial),
  rank: (outcomes: string[]): Ranking => started().rank(outcomes),
  examine: (place: number, choices: Choices): Exhibit => started().examine(place, choices),

  /** Explains a few more rows, and says whether any are left. */
  explainMore(): boolean {
    const end = performance.now() + SLICE_MS;
    while (started().explainRow()) if (performance.now() > end) return true;
    return false;
  },
  explained: (): ShapFigures => started().explained(),
};
