/** The calculators as one HTML file that needs nothing else. A page cannot read itself, so it is built ahead. */

import { download, fileName } from "./download.ts";
import { loadPart } from "./loader.ts";
import type { Shelved } from "./shelf.ts";

declare global {
  /** The text of the file, set by pkg/standalone.js. */
  var stonegaugeStandalone: string;
}

/** Whether this page is that file. */
export const isStandalone = (): boolean => document.documentElement.hasAttribute("data-standalone");

/** The model file that this page carries, if any. */
export const carriedModel = (): string | undefined => document.getElementById("own-model")?.textContent;

/** A model file as an element. JSON has `<` only within strings, where the escape means the same. */
export function modelScript(file: string, id?: string): string {
  const json = file.trim().replaceAll("<", "\\u003c");
  return `<script type="application/json"${id ? ` id="${id}"` : ""}>${json}</script>`;
}

/** The text of the file. Given the text of a user's model file, it holds that model too and opens on it. */
export async function standalonePage(modelFile?: string): Promise<string> {
  await loadPart("standalone.js");
  const model = modelFile === undefined ? "" : modelScript(modelFile, "own-model");
  return stonegaugeStandalone.replace("<sg-app>", (frame) => model + frame);
}

/** Saves the file. Rejects, with a message for the user, if it cannot be loaded. */
export async function downloadStandalone({ label, file }: Partial<Shelved> = {}): Promise<void> {
  const name = file === undefined ? `stonegauge-${VERSION}` : fileName(label ?? "");
  download(`${name}.html`, await standalonePage(file), "text/html");
}
