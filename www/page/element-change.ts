import type { StoneGaugeElement } from "../element/api.ts";
import { hasValues } from "../element/view.ts";
import type { App } from "./page-view.ts";
import type { Route } from "./route.ts";

/** What the `change` event of a `<stone-gauge>` means for the route. */
export function routeChange(event: Event, app: App): Partial<Route> {
  const element = event.target as StoneGaugeElement;
  // It reports the values that it was given too, and by then another view may be on show.
  if (element.closest("[hidden]")) return {};
  const { values, limit, units } = element;
  const before = app.latest();
  // A name may be typed before the values, but it does not outlive them.
  const isAnother = (event as CustomEvent<{ replaced: boolean }>).detail.replaced && hasValues(before.values);
  return { values, limit: limit ?? "", units: units ?? "metric", sample: isAnother ? "" : before.sample };
}

/** Whether the calculator beside `part` holds a paste that is not yet in the route, and may never be. */
export function isPastePending(part: Element): boolean {
  return part.parentElement?.querySelector("stone-gauge")?.pending ?? false;
}
