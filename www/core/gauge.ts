/** The JavaScript API. */

// The generator of pkg/index.d.ts starts from this file, and would not find the types of the packed wasm.
/// <reference types="../assets.d.ts" />

import init, { Calculator, convert, reportPanics } from "../../build/small/core.js";
import type { Answer, Description } from "../../build/small/core.js";
import packed from "../../build/small/core_bg.wasm?packed";
import { predictColumns } from "./columns.ts";
import type { ColumnResults, Columns } from "./columns.ts";
import { unpack } from "./unpack.ts";

export type {
  Answer,
  Card,
  Contribution,
  Description,
  Evidence,
  Example,
  Field,
  Input,
  Member,
  Note,
} from "../../build/small/core.js";
export type { ColumnResults, Columns };

/** Values by input name. Text may carry a unit or a decimal comma. `null` and `""` mean not measured. */
export type Values = Readonly<Record<string, number | string | null | undefined>>;

export interface PredictOptions {
  /** Compare the range with this limit, in the unit of the result. */
  limit?: number | string;
  /** Answer outside the model's data too. Impossible values are still refused. */
  extrapolate?: boolean;
  /** By input name, the unit of a value that carries none. The default is the model's own. */
  units?: Readonly<Record<string, string>>;
  /**
   * What gets a contribution. `"features"`, the default, is the balances of an oxide analysis and otherwise the
   * inputs. `"inputs"` is slow for oxides. `"none"` is much the fastest.
   */
  explain?: "features" | "inputs" | "none";
}

export interface Model {
  readonly description: Description;
  /** Bad values never throw: they give a result whose status is `"refused"`, with a note that says why. */
  predict(values: Values, options?: PredictOptions): Answer;
  /** The estimates, ranges, refusals and cautions that `predict` would give for each row, and far faster. */
  predictColumns(columns: Columns, options?: Pick<PredictOptions, "units" | "extrapolate">): ColumnResults;
}

export interface Gauge {
  /** The names of the built-in models. */
  readonly ids: readonly string[];
  /** The main ones among them, each with a short name for a tab or a menu. */
  readonly featured: readonly { id: string; name: string }[];
  /** The descriptions of all. */
  models(): Description[];
  /** A built-in model. Throws if there is none of that name. */
  model(id: string): Model;
  /** Opens a model file, given as its text or as parsed JSON. Throws if it is damaged or too new. */
  open(file: string | object): Model;
  predict(model: string | Model, values: Values, options?: PredictOptions): Answer;
  /** A value in another unit, as text with five significant digits. `undefined` if the units do not convert. */
  convert(value: number, from: string, to: string): string | undefined;
}

function wrap(calculator: Calculator): Model {
  const model: Model = {
    description: calculator.describe(),
    predict(values, { units = {}, limit, extrapolate = false, explain = "features" } = {}) {
      // Untyped callers too get an error here, where it cannot strand the wasm's stack.
      if (Object(values) !== values || Object(units) !== units) {
        throw new TypeError("Give values and units as objects, such as { density: 2.69 }.");
      }
      return calculator.answer({ ...values }, { ...units }, limit, extrapolate, explain);
    },
    predictColumns: (columns, options) => predictColumns(calculator, model, columns, options),
  };
  return model;
}

async function start(): Promise<Gauge> {
  await init({ module_or_path: await unpack(packed) });
  reportPanics();
  const ids = Calculator.builtinIds();
  const builtins = new Map<string, Model>();
  const model = (id: string): Model => {
    const found = builtins.get(id) ?? wrap(Calculator.builtin(id));
    builtins.set(id, found);
    return found;
  };
  return {
    ids,
    featured: ids.map((id) => ({ id, name: Calculator.builtinTab(id) ?? "" })).filter(({ name }) => name),
    models: () => ids.map((id) => model(id).description),
    model,
    open: (file) => wrap(Calculator.parse(typeof file === "string" ? file : JSON.stringify(file))),
    predict: (chosen, values, options) =>
      (typeof chosen === "string" ? model(chosen) : chosen).predict(values, options),
    convert,
  };
}

let started: Promise<Gauge> | undefined;

/** Starts the core. It makes no request, and every call gives the same gauge. */
export function load(): Promise<Gauge> {
  return (started ??= start());
}
