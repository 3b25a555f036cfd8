/** The public types of the widget. */

import type { Answer, Model, load } from "../core/gauge.ts";

/** `<stone-gauge>`. Each property but `result` and `pending` can also be given as an attribute. */
export interface StoneGaugeElement extends HTMLElement {
  /** A built-in model's name, or a model from `gauge.open`. */
  model: string | Model | null;
  /** The address of a model file. */
  src: string | null;
  /** The text in each field, by input name. It follows what the user types. */
  values: Readonly<Record<string, string>>;
  limit: string | null;
  /** Names of inputs, and `limit`, that the user cannot change, parted by semicolons. */
  locked: string | null;
  /** The units of the fields, and so of any value that carries none. */
  units: "metric" | "us" | null;
  theme: "auto" | "light" | "dark" | null;
  compact: boolean;
  /** The current result, once the model is open. */
  readonly result: Answer | undefined;
  /** Whether pasted values await the user's word. Meanwhile `values` and `result` are the earlier ones, and no result is on show. */
  readonly pending: boolean;
}

declare global {
  var Stonegauge: { load: typeof load };
  interface HTMLElementTagNameMap {
    "stone-gauge": StoneGaugeElement;
  }
  interface GlobalEventHandlersEventMap {
    result: CustomEvent<Answer>;
  }
}
