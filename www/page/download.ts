import type { Shelved } from "./shelf.ts";

/** Saves a file to the user's device. */
export function download(name: string, content: BlobPart, type: string): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // The browser reads the Blob after the click returns.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A title as the stem of a name that is safe on any disk and in an address. */
export function fileName(title: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["stonegauge"];
  return words.slice(0, 8).join("-");
}

export const modelFileName = ({ label }: Shelved): string => `${fileName(label)}.json`;

/** Saves the file of a user's model. */
export function downloadModel(shelved: Shelved): void {
  download(modelFileName(shelved), shelved.file ?? "", "application/json");
}
