/** What the view shows while no file is open. */

import { html, nothing } from "lit";
import type { TemplateResult } from "lit";
import type { Description } from "../../core/gauge.ts";
import type { Shelved } from "../../page/shelf.ts";
import { once } from "../spawn.ts";
import { dropZone } from "./open/panel.ts";
import type { TableFile } from "./open/table-file.ts";
import { save } from "./save.ts";
import type { Extension } from "./save.ts";

/** A model's examples as the cells that a spreadsheet would paste. */
function exampleCells({ inputs, examples }: Description): string {
  const given = inputs.filter(({ name }) => examples.some(({ values }) => new Map(values).has(name)));
  const header = ["Sample", ...given.map(({ label, unit }) => (unit ? `${label} (${unit})` : label))];
  const rows = examples.map(({ name, values }) => [
    name,
    ...given.map((input) => new Map(values).get(input.name) ?? ""),
  ]);
  return [header, ...rows].map((cells) => cells.join("\t")).join("\n");
}

export function invitation(table: TableFile, { key, file, model: { description } }: Shelved): TemplateResult {
  const tryExamples = (): void => table.openText(exampleCells(description), "Examples");
  const saveTemplate = async (extension: Extension): Promise<void> => {
    const bytes = await once(({ batch }) => batch.template({ key, file }, extension === "xlsx"));
    save(`${description.id}-template`, extension, bytes);
  };
  const examples =
    description.examples.length > 1 ? html`<button @click=${tryExamples}>Try the examples</button>` : nothing;
  return html`<section class="panel" aria-label="Open a file">
    ${dropZone(table, "Drop a table of samples here", examples)}
    <div class="actions">
      <span class="muted">No table yet? Fill in the template for ${description.title}:</span>
      <button @click=${() => saveTemplate("xlsx")}>Excel template</button>
      <button @click=${() => saveTemplate("csv")}>CSV template</button>
    </div>
  </section>`;
}
