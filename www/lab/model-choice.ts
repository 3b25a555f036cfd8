/** Runs in the worker. */

import { Calculator } from "../../build/full/core.js";

/** The part of a shelved model that can be posted to a worker. */
export interface ModelChoice {
  key: string;
  file?: string | undefined;
}

export function openCalculator({ key, file }: ModelChoice): Calculator {
  return file === undefined ? Calculator.builtin(key) : Calculator.parse(file);
}
