/** `<stone-gauge>`: holds what was typed, asks the core, and fires `result`. */

import { LitElement, html, nothing, unsafeCSS } from "lit";
import type { PropertyValues, TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { Answer, Example, Gauge, Input, Model } from "../core/gauge.ts";
import type { StoneGaugeElement } from "./api.ts";
import { isListed, parseValues } from "./attributes.ts";
import styles from "./element.css?text";
import { explanation } from "./explanation.ts";
import { form } from "./form.ts";
import { spread } from "./paste.ts";
import { result } from "./result.ts";
import { openSource } from "./source.ts";
import { fieldOf, fieldUnits, typedFor } from "./view.ts";
import type { Actions, Typed, Units, View } from "./view.ts";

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
    pasteReport: { state: true },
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

  get result(): Answer | undefined {
    return this.#result;
  }

  protected override willUpdate(changed: PropertyValues): void {
    // Frameworks set a property, where there is one, to what was written as an attribute.
    const given = this.values as Typed | string | null;
    if (!given || typeof given === "string") this.values = parseValues(given);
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
    this.#result = model.predict(this.values, {
      limit: this.limit ?? "",
      units: fieldUnits(model.description, this.#units),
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
    const known = [...this.#inputs.map(({ name }) => name), "limit"];
    return new Set(known.filter((name) => isListed(name, this.locked ?? "")));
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
