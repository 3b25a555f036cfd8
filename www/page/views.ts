/** The page's views. Each is a custom element `sg-ID-view` that extends `PageView`. */
export const VIEWS = [
  { id: "calculator", label: "Calculator", inLab: false },
  { id: "how", label: "How it works", inLab: true },
  { id: "files", label: "Files", inLab: true },
  { id: "train", label: "Train", inLab: true },
] as const;

export type ViewId = (typeof VIEWS)[number]["id"];
