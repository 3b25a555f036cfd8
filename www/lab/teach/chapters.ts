/** The chapters' names, and which function draws each. */

import type { TemplateResult } from "lit";
import type { Chapter, LessonFigure } from "../../../build/full/core.js";
import { attentionChapter } from "./attention.ts";
import { balancesChapter } from "./balances.ts";
import type { Context } from "./context.ts";
import { dilutionChapter } from "./dilution.ts";
import { mapChapter } from "./map.ts";
import { networkChapter } from "./network.ts";
import { waterfallChapter } from "./waterfall.ts";
import { whatIfChapter } from "./what-if.ts";

export const CHAPTERS: Record<Chapter, { tab: string; title: string }> = {
  network: { tab: "Network", title: "Inside a neural network" },
  map: { tab: "Map", title: "Where one network goes wild" },
  balances: { tab: "Log-ratios", title: "From percentages to log-ratios" },
  dilution: { tab: "Dilution", title: "Why raw percentages mislead" },
  attention: { tab: "Attention", title: "Inside a transformer" },
  whatIf: { tab: "What if", title: "What if one input were different?" },
  waterfall: { tab: "SHAP", title: "From the average to this sample" },
};

/** A chapter's name in a link is that of its tab: `log-ratios`, `what-if`. */
export const linkName = (chapter: Chapter): string => CHAPTERS[chapter].tab.toLowerCase().replace(" ", "-");

export function linkedChapter(name: string): Chapter | undefined {
  return (Object.keys(CHAPTERS) as Chapter[]).find((chapter) => linkName(chapter) === name.toLowerCase());
}

export function drawChapter(figure: LessonFigure, context: Context): TemplateResult {
  switch (figure.kind) {
    case "network":
      return networkChapter(figure.data, context);
    case "map":
      return mapChapter(figure.data, context);
    case "balances":
      return balancesChapter(figure.data, context);
    case "dilution":
      return dilutionChapter(figure.data, context);
    case "attention":
      return attentionChapter(figure.data, context);
    case "whatIf":
      return whatIfChapter(figure.data, context);
    case "waterfall":
      return waterfallChapter(figure.data, context);
  }
}
