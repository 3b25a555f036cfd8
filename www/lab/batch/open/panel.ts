/** What a view shows of its `TableFile`: a place to drop a file, and then how that file was read. */

import { html, nothing } from "lit";
import type { TemplateResult } from "lit";
import { progress, select } from "./controls.ts";
import type { Choice } from "./controls.ts";
import type { TableFile } from "./table-file.ts";
import "./open.css";

const ACCEPTED = ".csv,.tsv,.txt,.xlsx,.xlsm,.xls,.ods,text/csv,text/plain";
const AUTOMATIC: Choice = ["", "Automatic"];
const SEPARATORS: Choice[] = [
  [",", "Comma"],
  [";", "Semicolon"],
  ["\t", "Tab"],
  ["|", "Bar"],
  [" ", "Space"],
];
const MARKS: Choice[] = [
  [".", "Point: 2.65"],
  [",", "Comma: 2,65"],
];
const ENCODINGS: Choice[] = [
  ["utf-8", "UTF-8"],
  ["utf-16", "UTF-16"],
  ["windows-1252", "Western"],
  ["windows-1250", "Central European"],
  ["windows-1254", "Turkish"],
];

function chooser(file: TableFile, label: string, style: string): TemplateResult {
  const browse = (event: Event): void =>
    ((event.target as Element).nextElementSibling as HTMLElement).click();
  const take = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    if (input.files?.[0]) file.open(input.files[0]);
    input.value = "";
  };
  return html`<button class=${style} @click=${browse}>${label}</button
    ><input type="file" hidden accept=${ACCEPTED} @change=${take} />`;
}

/** For a view with no file open. `more` goes beside the button. */
export function dropZone(file: TableFile, title: string, more: unknown = nothing): TemplateResult {
  // A phone's keyboard may put text into the box without a paste event.
  const typed = (event: Event): void => file.openText((event.target as HTMLTextAreaElement).value);
  return html`<div class="drop-zone ${file.isDraggedOver ? "over" : ""}">
    <svg viewBox="0 0 48 40" width="48" height="40" aria-hidden="true">
      <rect x="1" y="1" width="46" height="38" rx="4" />
      <path d="M1 12h46M1 21h46M1 30h46M17 12v27M32 12v27" />
    </svg>
    <h2>${title}</h2>
    <p class="muted">CSV, TSV, xlsx, xls or ods, as it is. Nothing leaves this device.</p>
    <div class="actions">${chooser(file, "Choose a file", "primary")}${more}</div>
    <textarea
      class="paste-here"
      rows="1"
      aria-label="Paste cells"
      placeholder="or paste cells here, with their header"
      @change=${typed}
    ></textarea>
  </div>`;
}

/** For a view with a file open: its name, how it was read, and the means to read it otherwise. */
export function fileHeading(file: TableFile): TemplateResult {
  const table = file.opened?.table;
  return html`<div class="file-heading">
      <h2>${file.source?.file.name}</h2>
      <div class="actions">
        ${chooser(file, "Another file", "")}<button @click=${() => file.close()}>Close</button>
      </div>
    </div>
    ${file.isReading ? progress("Reading the file", () => file.close()) : nothing}
    ${file.failure ? html`<p class="message error" role="alert">${file.failure}</p>` : nothing}
    ${
      table
        ? html`<div class="as-read">
            <p role="status">${table.summary}</p>
            ${table.skipped.map(({ place, reason }) => html`<p class="muted">Skipped ${place}: ${reason}.</p>`)}
          </div>`
        : nothing
    }
    ${options(file)}`;
}

function options(file: TableFile): TemplateResult {
  const { table } = file;
  const layout = file.source?.layout ?? {};
  const field = (
    label: string,
    choices: Choice[],
    chosen: string,
    choose: (value: string) => void,
  ): TemplateResult => html`<label>${label}${select(label, choices, chosen, choose)}</label>`;
  const automatic = (
    label: string,
    name: "separator" | "decimal" | "encoding",
    choices: Choice[],
  ): TemplateResult =>
    field(label, [AUTOMATIC, ...choices], layout[name] ?? "", (value) =>
      file.change({ [name]: value || undefined }),
    );
  const transposed = layout.transposed ?? table?.transposed ?? false;
  const setHeader = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    if (input.reportValidity())
      file.change({ header: input.value ? input.valueAsNumber : undefined, transposed });
  };

  const fields = [
    field(
      "Each sample is",
      [
        ["row", "A row"],
        ["column", "A column"],
      ],
      transposed ? "column" : "row",
      (value) => file.change({ transposed: value === "column", header: undefined }),
    ),
    html`<label
      >Header ${transposed ? "column" : "row"} (0: none)<input
        type="number"
        min="0"
        max="1000000"
        .value=${(layout.header ?? table?.header)?.toString() ?? ""}
        @change=${setHeader}
    /></label>`,
  ];
  if (table && table.sheets.length > 1) {
    const sheets = table.sheets.map((name): Choice => [name, name]);
    const choose = (sheet: string): void => file.change({ sheet, header: undefined, transposed: undefined });
    fields.unshift(field("Sheet", sheets, layout.sheet ?? table.sheet ?? "", choose));
  }
  const finer = [automatic("Decimal mark", "decimal", MARKS)];
  if (table?.isText ?? true) {
    finer.push(
      automatic("Between cells", "separator", SEPARATORS),
      automatic("Encoding", "encoding", ENCODINGS),
    );
  }
  // A file that could not be read at all is seldom helped by any of these.
  return html`${table ? html`<div class="reading-options">${fields}</div>` : nothing}
    <details class="reading">
      <summary>Read it differently</summary>
      <div class="reading-options">${table ? nothing : fields}${finer}</div>
    </details>`;
}
