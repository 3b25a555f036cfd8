/** A figure as a file that looks the same anywhere: on white, with its title, and with no style sheet. */

import { svg } from "lit";
import { download, fileName } from "../../../page/download.ts";
import type { Drawing } from "./draw.ts";
import { addAbove } from "./key.ts";

const WIDTH = 640;
const MARGIN = 16;
const PIXELS_PER_UNIT = 3;

/** Drawing programs do not know custom properties. */
const ON_PAPER: Record<string, string> = {
  paper: "#ffffff",
  ink: "#171c20",
  muted: "#585c5e",
  edge: "#8b8e90",
  rule: "#dfdfe0",
  accent: "#0b5a73",
  band: "#bbd1d8",
  raises: "#b4500f",
  lowers: "#1f66a8",
  green: "#2b7a3d",
  violet: "#7a4bb0",
};

/** `remark` follows the title. */
export function toSvg(drawing: Drawing, remark: string, width = WIDTH): string {
  const chart = drawing.draw(width);
  const title = remark ? `${drawing.title} (${remark})` : drawing.title;
  addAbove(chart, 26, svg`<text y="14" font-size="14" font-weight="600" fill="var(--ink)">${title}</text>`);
  const [, top = 0, , tall = 0] = (chart.getAttribute("viewBox") ?? "").split(" ").map(Number);
  const box = { x: -MARGIN, y: top - MARGIN, width: width + 2 * MARGIN, height: tall + 2 * MARGIN };
  const paper = document.createElementNS("http://www.w3.org/2000/svg", "rect");
  for (const [name, value] of Object.entries({ ...box, fill: "var(--paper)" }))
    paper.setAttribute(name, String(value));
  chart.querySelector("style")?.remove();
  chart.prepend(paper);
  chart.removeAttribute("style");
  const frame = { viewBox: Object.values(box).join(" "), width: box.width, height: box.height };
  const text = { color: "var(--muted)", "font-size": 12, "font-family": "Helvetica, Arial, sans-serif" };
  for (const [name, value] of Object.entries({ ...frame, ...text })) chart.setAttribute(name, String(value));
  return new XMLSerializer()
    .serializeToString(chart)
    .replace(/"var\(--(\w+)\)"/g, (all, name: string) => (ON_PAPER[name] ? `"${ON_PAPER[name]}"` : all));
}

export function saveSvg(drawing: Drawing, remark: string): void {
  download(`${fileName(drawing.title)}.svg`, toSvg(drawing, remark), "image/svg+xml");
}

export async function savePng(drawing: Drawing, remark: string): Promise<void> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(toSvg(drawing, remark))}`;
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * PIXELS_PER_UNIT, image.height * PIXELS_PER_UNIT);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  download(`${fileName(drawing.title)}.png`, await canvas.convertToBlob(), "image/png");
}
