/** The HTML that a portal pastes. */

import { modelScript } from "../standalone.ts";

export interface Embedding {
  /** The address of pkg/. */
  folder: string;
  title: string;
  /** The element's attributes. `true` stands for one that has no value. */
  attributes: [name: string, value: string | true][];
  /** The text of a model file, to go inside the element. */
  inline?: string | undefined;
}

const quoted = (text: string): string =>
  `"${text.replaceAll("&", "&amp;").replaceAll('"', "&quot;").replaceAll("<", "&lt;")}"`;

const inFolder = (folder: string, name: string): string => folder.trim().replace(/(?<=[^/])$/, "/") + name;

export function scriptSnippet({ folder, attributes, inline }: Embedding): string {
  const written = attributes.map(([name, value]) =>
    value === true ? ` ${name}` : ` ${name}=${quoted(value)}`,
  );
  const content = inline === undefined ? "" : `\n${modelScript(inline)}\n`;
  return `<script src=${quoted(inFolder(folder, "widget.js"))}></script>
<stone-gauge${written.join("")}>${content}</stone-gauge>`;
}

export function frameSnippet({ folder, title, attributes }: Embedding): string {
  // Both signs may stand within a value, and are easier to read as they are.
  const encoded = (value: string): string => encodeURIComponent(value).replace(/%3[BD]/g, decodeURIComponent);
  const fragment = attributes.map(([name, value]) => (value === true ? name : `${name}=${encoded(value)}`));
  const address = `${inFolder(folder, "embed.html")}#${fragment.join("&")}`;
  const height = attributes.some(([name]) => name === "compact") ? "620" : "820";
  return `<iframe src=${quoted(address)} title=${quoted(title)} width="100%" height="${height}" frameborder="0"></iframe>`;
}
