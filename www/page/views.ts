import { isStandalone } from "./standalone.ts";

/** The page's views. Each is a custom element `sg-ID-view` that extends `PageView`. */
export const VIEWS = [
  { id: "calculator", label: "Calculator", hint: "One sample, as you type", inLab: false },
  { id: "how", label: "How it works", hint: "The steps behind the answer", inLab: true },
  { id: "samples", label: "Samples", hint: "Kept on this device, side by side", inLab: false },
  { id: "files", label: "Files", hint: "A whole laboratory sheet at once", inLab: true },
  { id: "train", label: "Train", hint: "A model from your own results", inLab: true },
  { id: "embed", label: "Embed", hint: "A calculator on your site", inLab: false },
] as const;

export type ViewId = (typeof VIEWS)[number]["id"];

/** The one-file page has no pkg/ beside it, to load views from or to embed. */
export const offeredViews = VIEWS.filter(({ id, inLab }) => !isStandalone() || !(inLab || id === "embed"));
