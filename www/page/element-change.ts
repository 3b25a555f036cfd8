import type { StoneGaugeElement } from "../element/api.ts";
import type { App } from "./page-view.ts";
import type { Route } from "./route.ts";

/** What the `change` event of a `<stone-gauge>` means for the route. */
export function routeChange({ target }: Event, app: App): Partial<Route> {
  const element = target as StoneGaugeElement;
  // It reports the values that it was given too, and by then another view may be on show.
  if (element.closest("[hidden]")) return {};
  const { values, limit, units } = element;
  const before = app.latest();
  // A name may be typed before the values, but it does not outlive them.
  const wasCleared = Object.keys(values).length === 0 && Object.keys(before.values).length > 0;
  return { values, limit: limit ?? "", units: units ?? "metric", sample: wasCleared ? "" : before.sample };
}
