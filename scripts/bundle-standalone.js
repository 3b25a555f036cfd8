// Folds the page into one HTML file, for "Download for offline use".

import { createHash } from "node:crypto";

/** @param {string} text */
const allow = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

/**
 * These sequences would end a script element early or late. In a bundle they occur only within literals.
 * @param {string} script
 */
const inlinable = (script) => script.replace(/<(?=!--|\/?script)/gi, "\\x3C");

/**
 * @param {string} index The text of index.html.
 * @param {(name: string) => string} read Gives a file of pkg/.
 */
export function standaloneHtml(index, read) {
  const style = read("page.css");
  const scripts = ["widget.js", "page.js"].map((name) => inlinable(read(name)));
  const policy = [
    "default-src 'none'",
    `script-src ${scripts.map(allow).join(" ")} 'wasm-unsafe-eval'`,
    `style-src ${allow(style)}`,
    "img-src data:",
  ];
  const head = [
    `<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}" />`,
    `<style>${style}</style>`,
  ];
  return index
    .replace(/^.*"pkg\/.*\n/gm, "")
    .replace("<html", "<html data-standalone")
    .replace("</body>", (end) => scripts.map((script) => `<script>${script}</script>\n`).join("") + end)
    .replace("</head>", (end) => `${head.join("\n")}\n${end}`);
}
