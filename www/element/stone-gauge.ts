/** `<stone-gauge>`: holds what was typed, asks the core, and fires `change` and `result`. */

import { LitElement, html, nothing, unsafeCSS } from "lit";
import type { PropertyValues } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { Answer, Example, Gauge, Input, Model } from "../core/gauge.ts";
import type { StoneGaugeElement } from "./api.ts";
import { isListed, parseValues } from "./attributes.ts";
import styles from "./element.css?text";
import { explanation } from "./explanation.ts";
import { form } from "./form.ts";
import { spread } from "./paste.ts";
import type { Pasted } from "./paste.ts";
import { result } from "./result.ts";
import { openSource } from "./source.ts";
import { Fields, fieldUnits, typedFor } from "./view.ts";
import type { Actions, Typed, Units, View } from "./view.ts";

/** An explanation that takes longer than this would make typing stutter, so it waits for a pause. */
const SLOW_MS = 50;
const PAUSE_MS = 300;

const isAnyOf = (changed: PropertyValues, ...names: string[]): boolean =>
  names.some((name) => changed.has(name));

/** `readyState` alone cannot tell, since deferred scripts run after it has left "loading". */
function hasScriptsToRun(): boolean {
  const [page] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return document.readyState !== "complete" && page?.domContentLoadedEventStart === 0;
}

export class StoneGauge extends LitElement implements StoneGaugeElement {
  static override styles = unsafeCSS(styles);

  static override properties = {
    model: {},
    src: {},
    values: { converter: { fromAttribute: parseValues } },
    limit: {},
    locked: {},
    units: {},
    theme: {},
    compact: { type: Boolean },
    opened: { state: true },
    failure: { state: true },
    byOxide: { state: true },
    pasted: { state: true },
  };

  declare model: string | Model | null;
  declare src: string | null;
  declare values: Typed;
  declare limit: string | null;
  declare locked: string | null;
  declare units: Units | null;
  declare theme: StoneGaugeElement["theme"];
  declare compact: boolean;

  declare private opened: { gauge: Gauge; model: Model } | undefined;
  declare private failure: string;
  declare private byOxide: boolean;
  declare private pasted: Pasted | undefined;

  #result: Answer | undefined;
  #announced: Answer | undefined;
  #example: { example: Example; values: Typed } | undefined;
  #request = 0;
  /** Whether another sample has taken the form's place since the last `change`. */
  #replaced = false;
  /** How many explanations in a row were slow. One alone may be a cold start. */
  #slowRuns = 0;
  #pause: number | undefined;

  constructor() {
    super();
    this.model = "bohme";
    this.values = {};
    this.compact = this.byOxide = false;
    this.failure = "";
  }

  get result(): Answer | undefined {
    return this.#result;
  }

  get pending(): boolean {
    return this.pasted?.guess !== undefined;
  }

  protected override willUpdate(changed: PropertyValues): void {
    // Frameworks set a property, where there is one, to what was written as an attribute.
    const given = this.values as Typed | string | null;
    if (!given || typeof given === "string") this.values = parseValues(given);
    const before: unknown = changed.get("values") ?? this.values;
    if (this.pending && JSON.stringify(before) !== JSON.stringify(this.values)) this.pasted = undefined;
    if (changed.has("model") || changed.has("src")) {
      this.opened = this.pasted = this.#result = undefined;
      this.failure = "";
      this.#slowRuns = 0;
      this.byOxide = false;
      void this.#open(++this.#request);
    }
    if (!this.opened || !isAnyOf(changed, "opened", "values", "limit", "units", "byOxide")) return;
    this.values = this.#underInputNames(this.opened.model);
    this.#answer(this.byOxide || this.#slowRuns < 2);
  }

  protected override updated(changed: PropertyValues): void {
    if (!this.#result) return;
    if (isAnyOf(changed, "opened", "values", "limit", "units")) {
      const detail = { replaced: this.#replaced };
      this.#replaced = false;
      this.dispatchEvent(new CustomEvent("change", { detail }));
    }
    if (this.#pause || this.#result === this.#announced) return;
    // A script further down the page must hear the first result too.
    if (hasScriptsToRun()) return document.addEventListener("DOMContentLoaded", () => this.requestUpdate());
    this.#announced = this.#result;
    const detail = structuredClone(this.#result);
    this.dispatchEvent(new CustomEvent("result", { detail, bubbles: true, composed: true }));
  }

  protected override render(): unknown {
    const theme = this.theme ?? "";
    if (this.failure) {
      return html`<div class="gauge failed ${theme}">
        <p role="alert">Stonegauge cannot start: ${this.failure}</p>
      </div>`;
    }
    const fields = this.#fields;
    if (!fields || !this.#result) return nothing;
    const view = this.#view(fields, this.#result);
    const content = [
      result(view),
      form(view, this.#actions),
      this.pending ? nothing : explanation(view, this.#actions),
    ];
    return keyed(
      this.opened,
      html`<div class="frame">
        <div class="gauge ${theme} ${this.compact ? "compact" : ""}" lang="en">${content}</div>
      </div>`,
    );
  }

  async #open(request: number): Promise<void> {
    // The parser may not yet have reached the end of a model file inside the element.
    if (document.readyState === "loading" && !this.hasAttribute("model") && !this.src) {
      await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve, { once: true }));
    }
    const inline = this.querySelector('script[type="application/json"]')?.textContent ?? "";
    try {
      const opened = await openSource({ model: this.model ?? "bohme", src: this.src ?? "", inline });
      if (request === this.#request) this.opened = opened;
    } catch (error) {
      if (request === this.#request) this.failure = (error as Error).message.replace(/\.?$/, ".");
    }
  }

  /** Unless it `explains` now, it gives the number at once and the explanation after a pause. */
  #answer(explains: boolean): void {
    clearTimeout(this.#pause);
    this.#pause = undefined;
    const model = this.opened?.model;
    const start = performance.now();
    this.#result = model?.predict(this.values, {
      limit: this.limit ?? "",
      units: fieldUnits(model.description, this.#units),
      explain: explains ? (this.byOxide ? "inputs" : "features") : "none",
    });
    if (this.#result?.status !== "ok" || this.byOxide) return;
    if (explains) this.#slowRuns = performance.now() - start > SLOW_MS ? this.#slowRuns + 1 : 0;
    else {
      this.#pause = window.setTimeout(() => {
        this.#answer(true);
        this.requestUpdate();
      }, PAUSE_MS);
    }
  }

  /** The core takes `sio2` for `SiO2`, and a label for a name, so the field must show it too. */
  #underInputNames({ description }: Model): Typed {
    const own = (given: string): string => {
      const named = (key: "name" | "label"): Input[] =>
        description.inputs.filter((input) => input[key].toLowerCase() === given.trim().toLowerCase());
      const [byName, byLabel] = [named("name"), named("label")];
      if (byName.some(({ name }) => name === given)) return given;
      return (byName[0] ?? (byLabel.length === 1 ? byLabel[0] : undefined))?.name ?? given;
    };
    const entries = Object.entries<string | number | null | undefined>(this.values);
    if (entries.every(([name, text]) => own(name) === name && typeof text === "string")) return this.values;
    return Object.fromEntries(entries.map(([name, value]) => [own(name), value?.toString() ?? ""]));
  }

  get #units(): Units {
    return this.units === "us" ? "us" : "metric";
  }

  get #locked(): Set<string> {
    const { locked } = this;
    const known = [...this.#inputs.map(({ name }) => name), "limit"];
    return new Set(locked ? known.filter((name) => isListed(name, locked)) : []);
  }

  get #inputs(): Input[] {
    return this.opened?.model.description.inputs ?? [];
  }

  get #fields(): Fields | undefined {
    return this.opened && new Fields(this.opened.gauge, this.opened.model.description, this.#units);
  }

  #view(fields: Fields, answer: Answer): View {
    return {
      description: fields.description,
      answer,
      typed: this.values,
      limit: this.limit ?? "",
      units: this.#units,
      locked: this.#locked,
      compact: this.compact,
      example: this.#example?.values === this.values ? this.#example.example : undefined,
      byOxide: this.byOxide,
      pasted: this.pasted,
      inShownUnit: (input, value) => `${fields.textOf(input, value)} ${fields.unitOf(input)}`,
    };
  }

  /** Lays `values` over `base`, and leaves what is locked as it was. */
  #change(base: Typed, values: Typed): void {
    const locked = [...this.#locked].filter((name) => this.#inputs.some((input) => input.name === name));
    this.values = {
      ...base,
      ...values,
      ...Object.fromEntries(locked.map((name) => [name, typedFor(this.values, name)])),
    };
    // Bars by oxide take thousands of evaluations, which is too slow for every keystroke.
    this.byOxide = false;
    this.pasted = undefined;
  }

  #replace(sample: Typed): void {
    this.#replaced = true;
    this.#change({}, sample);
  }

  readonly #actions: Actions = {
    type: (name, text) => this.#change(this.values, { [name]: text }),
    setLimit: (text) => {
      this.limit = text;
      this.byOxide = false;
    },
    fill: (example) => {
      this.#replace((example && this.#fields?.valuesOf(example)) ?? {});
      this.#example = example && { example, values: this.values };
    },
    paste: (name, event) => {
      const pasted = spread(event.clipboardData?.getData("text/plain") ?? "", this.#inputs, name);
      if (!pasted) return;
      event.preventDefault();
      if (pasted.sample) this.#replace(pasted.sample);
      this.pasted = pasted;
    },
    acceptGuess: () => {
      const guess = this.pasted?.guess ?? {};
      // Cells that only fill empty fields add to the sample.
      this.#replaced = Object.keys(guess).some((name) => typedFor(this.values, name) !== "");
      this.#change(this.values, guess);
    },
    rejectGuess: () => {
      this.pasted = undefined;
    },
    setUnits: (units) => {
      const before = this.#fields;
      this.units = units;
      const after = this.#fields;
      if (!before || !after) return;
      const values = new Map(Object.entries(this.values));
      for (const input of this.#inputs) {
        const read = this.#result?.inputs.find(({ name }) => name === input.name);
        const [text, unit] = [typedFor(this.values, input.name), before.unitOf(input)];
        if (unit === after.unitOf(input)) continue;
        // A number that was refused must not come to mean something else.
        if (read) values.set(input.name, after.textOf(input, read.value));
        else if (/^[-\d.,\s]*\d\s*$/.test(text)) values.set(input.name, `${text} ${unit}`);
      }
      this.values = Object.fromEntries(values);
    },
    setByOxide: (byOxide) => {
      this.byOxide = byOxide;
    },
  };
}
