/** `<stone-gauge>`: holds what was typed, asks the core, and fires `result`. */

import { LitElement, html, nothing, unsafeCSS } from "lit";
import type { PropertyValues, TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { Answer, Example, Gauge, Input, Model } from "../core/gauge.ts";
import styles from "./element.css?text";
import { explanation } from "./explanation.ts";
import { form } from "./form.ts";
import { spread } from "./paste.ts";
import { result } from "./result.ts";
import { openSource } from "./source.ts";
import { fieldOf, typedFor } from "./view.ts";
import type { Actions, Typed, Units, View } from "./view.ts";

/** `density=2.69;vp=6.47` */
function parseValues(text: string | null): Typed {
  const pairs = (text ?? "").split(";").filter((pair) => pair.trim() !== "");
  const split = (pair: string): [string, string] => {
    const [name = "", ...value] = pair.split("=");
    return [name.trim(), value.join("=").trim()];
  };
  return Object.fromEntries(pairs.map(split));
}

export class StoneGauge extends LitElement {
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
    pasteReport: { state: true },
  };

  /** A built-in model's name, or a model from `gauge.open`. */
  declare model: string | Model | null;
  /** The address of a model file. */
  declare src: string | null;
  /** The text in each field, by input name. It follows what the user types. */
  declare values: Typed;
  declare limit: string | null;
  /** Names of inputs, and `limit`, that the user cannot change. Spaces, commas or semicolons part them. */
  declare locked: string | null;
  /** The units of the fields, and so of any value that carries none. */
  declare units: Units | null;
  declare theme: "auto" | "light" | "dark" | null;
  declare compact: boolean;

  declare private opened: { gauge: Gauge; model: Model } | undefined;
  declare private failure: string;
  declare private byOxide: boolean;
  declare private pasteReport: string;

  #result: Answer | undefined;
  #announced: Answer | undefined;
  #example: { example: Example; values: Typed } | undefined;
  #request = 0;

  constructor() {
    super();
    this.model = "bohme";
    this.values = {};
    this.compact = this.byOxide = false;
    this.failure = this.pasteReport = "";
  }

  /** The current result, once the model is open. */
  get result(): Answer | undefined {
    return this.#result;
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has("model") || changed.has("src")) {
      this.opened = this.#result = undefined;
      this.failure = this.pasteReport = "";
      this.byOxide = false;
      void this.#open(++this.#request);
    }
    if (!this.opened || !["opened", "values", "limit", "units", "byOxide"].some((name) => changed.has(name)))
      return;
    const { model } = this.opened;
    this.values = this.#underInputNames(model);
    const changedUnits = model.description.inputs.filter(
      (input) => this.#unitOf(input) !== (input.unit ?? ""),
    );
    this.#result = model.predict(this.values, {
      limit: this.limit ?? "",
      units: Object.fromEntries(changedUnits.map((input) => [input.name, this.#unitOf(input)])),
      explain: this.byOxide ? "inputs" : "features",
    });
  }

  protected override updated(): void {
    if (!this.#result || this.#result === this.#announced) return;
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
    if (!this.opened || !this.#result) return nothing;
    const view = this.#view(this.opened.model, this.#result);
    const content: TemplateResult[] = [
      result(view),
      form(view, this.#actions),
      explanation(view, this.#actions),
    ];
    return keyed(
      this.opened,
      html`<div class="gauge ${theme} ${this.compact ? "compact" : ""}" lang="en">${content}</div>`,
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

  /** The core takes `sio2` for `SiO2`, so the field must show it too. */
  #underInputNames({ description }: Model): Typed {
    const names = description.inputs.map(({ name }) => name);
    const own = (given: string): string =>
      names.includes(given)
        ? given
        : (names.find((name) => name.toLowerCase() === given.toLowerCase()) ?? given);
    const entries = Object.entries<string | number | null | undefined>(this.values);
    if (entries.every(([name, text]) => own(name) === name && typeof text === "string")) return this.values;
    return Object.fromEntries(entries.map(([name, value]) => [own(name), value?.toString() ?? ""]));
  }

  get #units(): Units {
    return this.units === "us" ? "us" : "metric";
  }

  get #locked(): Set<string> {
    const names = this.locked?.toLowerCase().split(/[\s,;]+/) ?? [];
    const known = [...this.#inputs.map(({ name }) => name), "limit"];
    return new Set(known.filter((name) => names.includes(name.toLowerCase())));
  }

  get #inputs(): Input[] {
    return this.opened?.model.description.inputs ?? [];
  }

  #unitOf(input: Input): string {
    return this.opened ? fieldOf(this.opened.model.description, this.#units, input).unit : "";
  }

  /** A value in the model's unit as text in the field's unit, with that unit. */
  #convert(name: string, value: number): [text: string, unit: string] {
    const input = this.#inputs.find((input) => input.name === name);
    const unit = input ? this.#unitOf(input) : "";
    return [this.opened?.gauge.convert(value, input?.unit ?? "", unit) ?? value.toString(), unit];
  }

  #view({ description }: Model, answer: Answer): View {
    return {
      description,
      answer,
      typed: this.values,
      limit: this.limit ?? "",
      units: this.#units,
      locked: this.#locked,
      compact: this.compact,
      example: this.#example?.values === this.values ? this.#example.example : undefined,
      byOxide: this.byOxide,
      pasteReport: this.pasteReport,
      inShownUnit: (name, value) => this.#convert(name, value).join(" "),
    };
  }

  /** Lays `values` over `base`, and leaves what is locked as it was. */
  #change(base: Typed, values: Typed): void {
    const locked = this.#inputs.map(({ name }) => name).filter((name) => this.#locked.has(name));
    this.values = {
      ...base,
      ...values,
      ...Object.fromEntries(locked.map((name) => [name, typedFor(this.values, name)])),
    };
    // Bars by oxide take thousands of evaluations, which is too slow for every keystroke.
    this.byOxide = false;
    this.pasteReport = "";
  }

  readonly #actions: Actions = {
    type: (name, text) => this.#change(this.values, { [name]: text }),
    setLimit: (text) => {
      this.limit = text;
      this.byOxide = false;
    },
    fill: (example) => {
      const inField = ([name, text]: [string, string]): [string, string] => [
        name,
        this.#units === "us" && Number.isFinite(Number(text)) ? this.#convert(name, Number(text))[0] : text,
      ];
      this.#change({}, Object.fromEntries(example?.values.map(inField) ?? []));
      this.#example = example && { example, values: this.values };
    },
    paste: (name, event) => {
      const pasted = spread(event.clipboardData?.getData("text/plain") ?? "", this.#inputs, name);
      if (!pasted) return;
      event.preventDefault();
      this.#change(pasted.whole ? {} : this.values, pasted.values);
      this.pasteReport = pasted.report;
    },
    setUnits: (units) => {
      const before = new Map(this.#inputs.map((input) => [input, this.#unitOf(input)]));
      this.units = units;
      const values = new Map(Object.entries(this.values));
      for (const [input, unit] of before) {
        const read = this.#result?.inputs.find(({ name }) => name === input.name);
        const text = typedFor(this.values, input.name);
        if (unit === this.#unitOf(input)) continue;
        // A number that was refused must not come to mean something else.
        if (read) values.set(input.name, this.#convert(input.name, read.value)[0]);
        else if (/^[-\d.,\s]*\d\s*$/.test(text)) values.set(input.name, `${text} ${unit}`);
      }
      this.values = Object.fromEntries(values);
    },
    setByOxide: (byOxide) => {
      this.byOxide = byOxide;
    },
  };
}
