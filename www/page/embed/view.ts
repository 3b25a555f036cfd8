/** Builds the snippet for a portal, beside a live preview. */

import { html, nothing } from "lit";
import type { TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { live } from "lit/directives/live.js";
import { formatValues } from "../../element/attributes.ts";
import { valueOf } from "../../element/view.ts";
import { copy } from "../clipboard.ts";
import { downloadModel, modelFileName } from "../download.ts";
import { routeChange } from "../element-change.ts";
import { modelTabs, unknownModel } from "../model-tabs.ts";
import { PageView } from "../page-view.ts";
import { inputsUsed, labelOf } from "../samples/entered.ts";
import type { Shelved } from "../shelf.ts";
import { frameSnippet, scriptSnippet } from "./snippet.ts";
import type { Embedding } from "./snippet.ts";

interface Choices {
  method: "script" | "iframe";
  theme: "auto" | "light" | "dark";
  compact: boolean;
  /** Whether a user's model goes into the snippet, and not into a file of its own. */
  inline: boolean;
  folder: string;
  /** Names of inputs, and `limit`. */
  locked: readonly string[];
}

const isHosted = location.protocol.startsWith("http");

function tickBox(label: string, checked: boolean, set: (checked: boolean) => void): TemplateResult {
  return html`<label
    ><input type="checkbox" .checked=${live(checked)} @change=${() => set(!checked)} />${label}</label
  >`;
}

export class EmbedView extends PageView {
  #choices: Choices = {
    method: "script",
    theme: "auto",
    compact: false,
    inline: false,
    folder: isHosted ? new URL("pkg/", location.href).href : "pkg/",
    locked: [],
  };
  /** What became of copying, and which snippet that was. */
  #copied: { snippet: string; message: string } | undefined;

  protected override render(): TemplateResult {
    const shelved = this.app.shelf.find(this.app.route.model);
    return html`${modelTabs(this.app)}${shelved ? keyed(shelved.key, this.#builder(shelved)) : unknownModel}`;
  }

  #builder(shelved: Shelved): TemplateResult {
    const { values, limit, units } = this.app.route;
    const { theme, compact } = this.#choices;
    return html`<div class="builder">
      <section class="panel">
        <div>
          <h2>Embed this calculator</h2>
          <p class="muted">Visitors start with whatever you enter in the preview.</p>
        </div>
        ${this.#options(shelved)} ${this.#output(shelved)}
      </section>
      <section class="preview" aria-label="Preview">
        <p class="muted" aria-hidden="true">Preview</p>
        <stone-gauge
          .model=${shelved.model}
          .values=${values}
          .limit=${limit}
          .units=${units}
          .locked=${this.#locked(shelved)}
          .theme=${theme}
          .compact=${compact}
          @change=${(event: Event) => this.app.keep(routeChange(event, this.app))}
        ></stone-gauge>
      </section>
    </div>`;
  }

  #options(shelved: Shelved): TemplateResult {
    const { compact, folder, locked } = this.#choices;
    const radio = (name: "method" | "theme", value: string, label: string): TemplateResult =>
      html`<label
        ><input
          type="radio"
          name="embed-${name}"
          .checked=${live(this.#choices[name] === value)}
          @change=${() => this.#choose({ [name]: value })}
        />${label}</label
      >`;
    const lock = ([name, label]: [string, string]): TemplateResult =>
      tickBox(label, locked.includes(name), (on) =>
        this.#choose({ locked: on ? [...locked, name] : locked.filter((other) => other !== name) }),
      );
    const lockable = this.#lockable(shelved);
    return html`<fieldset>
        <legend>Your site allows</legend>
        ${radio("method", "script", "Scripts")}${radio("method", "iframe", "Only iframes")}
      </fieldset>
      <fieldset>
        <legend>Look</legend>
        ${radio("theme", "auto", "Automatic")}${radio("theme", "light", "Light")}${radio("theme", "dark", "Dark")}
        ${tickBox("Compact, with less explanation", compact, (compact) => this.#choose({ compact }))}
      </fieldset>
      <fieldset>
        <legend>Visitors cannot change</legend>
        ${lockable.length > 0 ? lockable.map(lock) : html`<p class="muted">Enter a value in the preview to lock it.</p>`}
      </fieldset>
      <div class="entry">
        <label for="embed-folder">Address of the pkg folder</label>
        <input
          id="embed-folder"
          spellcheck="false"
          autocapitalize="off"
          aria-describedby="embed-folder-hint"
          .value=${live(folder)}
          @input=${(event: Event) => this.#choose({ folder: valueOf(event) })}
        />
        <small id="embed-folder-hint"
          >Copy Stonegauge's pkg folder to any static host. It needs no server code, and sets no
          cookie.</small
        >
      </div>`;
  }

  #output(shelved: Shelved): TemplateResult {
    const embedding = this.#embedding(shelved);
    const snippet = this.#choices.method === "script" ? scriptSnippet(embedding) : frameSnippet(embedding);
    const copySnippet = async (): Promise<void> => {
      this.querySelector("textarea")?.select();
      this.#copied = {
        snippet,
        message: (await copy(snippet)) ? "Copied." : "It is selected: copy it from there.",
      };
      this.requestUpdate();
    };
    return html`${this.#ownModel(shelved, embedding)}
      <div class="entry">
        <label for="embed-snippet">Snippet</label>
        <textarea id="embed-snippet" readonly rows="6" spellcheck="false" .value=${snippet}></textarea>
      </div>
      <div class="actions">
        <button class="primary" @click=${copySnippet}>Copy snippet</button>
        <span class="muted" role="status"
          >${this.#copied?.snippet === snippet ? this.#copied.message : nothing}</span
        >
      </div>`;
  }

  #ownModel(shelved: Shelved, { inline }: Embedding): TemplateResult | typeof nothing {
    if (shelved.file === undefined) return nothing;
    const isScript = this.#choices.method === "script";
    const name = modelFileName(shelved);
    return html`<fieldset>
      <legend>Your model</legend>
      ${isScript ? tickBox("Put it in the snippet", inline !== undefined, (inline) => this.#choose({ inline })) : nothing}
      ${
        inline === undefined
          ? html`<div class="actions">
              <button @click=${() => downloadModel(shelved)}>Download ${name}</button>
              <span class="muted">Put it ${isScript ? "beside your page" : "in the pkg folder"}.</span>
            </div>`
          : nothing
      }
      <p class="message caution">Visitors can read and copy the model file.</p>
    </fieldset>`;
  }

  /** The names and labels of whatever has a value. */
  #lockable({ model: { description } }: Shelved): [string, string][] {
    const { route } = this.app;
    const inputs = inputsUsed(description, [route]).map((input): [string, string] => [
      input.name,
      labelOf(description, input),
    ]);
    return route.limit.trim() ? [...inputs, ["limit", "Limit"]] : inputs;
  }

  #locked(shelved: Shelved): string {
    const names = this.#lockable(shelved)
      .map(([name]) => name)
      .filter((name) => this.#choices.locked.includes(name));
    // Without a semicolon, a space within a name would part it.
    return names.join(";") + (names.length === 1 && /[\s,]/.test(names.join()) ? ";" : "");
  }

  #embedding(shelved: Shelved): Embedding {
    const { values, limit, units } = this.app.route;
    const { method, theme, compact, folder } = this.#choices;
    const inline = this.#choices.inline && method === "script" ? shelved.file : undefined;
    const isOwn = shelved.file !== undefined;
    const attributes: Embedding["attributes"] = [
      ["model", isOwn ? "" : shelved.key],
      ["src", isOwn && inline === undefined ? modelFileName(shelved) : ""],
      ["values", formatValues(values)],
      ["limit", limit.trim()],
      ["locked", this.#locked(shelved)],
      ["units", units === "us" ? units : ""],
      ["theme", theme === "auto" ? "" : theme],
      ["compact", compact || ""],
    ];
    const title = `${shelved.model.description.title} calculator`;
    return { folder, title, inline, attributes: attributes.filter(([, value]) => value !== "") };
  }

  #choose(change: Partial<Choices>): void {
    this.#choices = { ...this.#choices, ...change };
    this.requestUpdate();
  }
}
