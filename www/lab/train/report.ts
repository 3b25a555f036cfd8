/** The validation report, as one HTML file with no script, to be filed or printed. */

import { html, nothing, render } from "lit";
import type { TemplateResult } from "lit";
import type { Exhibit } from "../../../build/full/core.js";
import { download, fileName } from "../../page/download.ts";
import { conclusion, notes, sheet } from "./exhibit.ts";
import type { Part } from "./exhibit.ts";
import { toSvg } from "./figure/image.ts";

export interface Report {
  title: string;
  /** Where the findings come from, and how to get them again. */
  facts: string[];
  exhibit: Exhibit;
  parts: Part[];
  simulated: boolean;
}

const STYLE = `
body { max-width: 1000px; margin: 24px auto; padding: 0 16px; color: #171c20; font: 15px/1.45 system-ui, sans-serif }
h2 { margin-top: 32px; padding-top: 12px; border-top: 1px solid #dfdfe0; break-after: avoid }
.headline, dd { margin: 0; font-size: 20px; font-weight: 650 }
.readings { display: flex; flex-wrap: wrap; gap: 12px 40px }
.muted, dt, figcaption { color: #585c5e; font-size: 13px }
.sheet-scroller { overflow-x: auto }
table { border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums }
th, td { padding: 3px 8px; border-bottom: 1px solid #dfdfe0; text-align: right }
th:first-child { text-align: left }
figure { display: inline-block; width: min(100%, 460px); margin: 8px 8px 8px 0; vertical-align: top; break-inside: avoid }
figure.small { width: 300px }
img { width: 100% }`;

export function saveReport({ title, facts, exhibit, parts, simulated }: Report): void {
  const section = ({ title, note, sheets, drawings }: Part): TemplateResult =>
    html`<h2>${title}</h2>
      ${note ? html`<p>${note}</p>` : nothing} ${sheets.map((one) => sheet(one))}
      ${drawings.map((one) => {
        const image = toSvg(one, simulated ? "simulated" : "", one.isSmall ? 300 : 480);
        return html`<figure class=${one.isSmall ? "small" : ""}>
          <img alt=${one.title} src="data:image/svg+xml,${encodeURIComponent(image)}" />
          <figcaption>${one.caption}</figcaption>
        </figure>`;
      })}`;
  const made = `Made by Stonegauge ${VERSION} on ${new Date().toLocaleDateString("en-CA")}. Unlike the model, this report shows each sample's result.`;
  const main = document.createElement("main");
  render(
    html`<h1>${title}: validation report</h1>
      ${conclusion(exhibit)} ${notes([...facts, ...exhibit.notes, made])} ${parts.map(section)}`,
    main,
  );
  const heading = Object.assign(document.createElement("title"), {
    textContent: `${title}: validation report`,
  });
  const head = `<meta charset="utf-8"><meta name="viewport" content="width=device-width">${heading.outerHTML}<style>${STYLE}</style>`;
  download(
    `${fileName(title)}-report.html`,
    `<!doctype html><html lang="en">${head}${main.outerHTML}</html>`,
    "text/html",
  );
}
