/** Saves a file to the user's device. */
export function download(name: string, content: BlobPart, type: string): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // The browser reads the Blob after the click returns.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
