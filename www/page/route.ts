/** The page's state as a URL fragment, which no server sees: `#bohme?density=2.69&limit=18`, `#how/psv/shap`. */

import type { Typed, Units } from "../element/view.ts";
import { VIEWS, offeredViews } from "./views.ts";
import type { ViewId } from "./views.ts";

export interface Route {
  view: ViewId;
  /** A key on the shelf. */
  model: string;
  values: Typed;
  limit: string;
  units: Units;
  /** The sample's name. */
  sample: string;
  /** Of "How it works". Empty for the first. */
  chapter: string;
}

export const HOME: Route = {
  view: "calculator",
  model: "bohme",
  values: {},
  limit: "",
  units: "metric",
  sample: "",
  chapter: "",
};

const RESERVED = ["limit", "units", "sample"];

/** A user's model may have an input with a reserved name. In a link it gets this prefix. */
const ESCAPE = "input.";
const needsEscape = (name: string): boolean => RESERVED.includes(name) || name.startsWith(ESCAPE);

/** `model` stands in where the fragment names none. */
export function parseRoute(fragment: string, model: string): Route {
  const [path = "", ...query] = fragment.replace(/^#/, "").split("?");
  const segments = path.split("/").filter(Boolean);
  const view = VIEWS.find(({ id }) => id === segments[0]);
  const [named = model, chapter = ""] = segments.slice(view ? 1 : 0);
  const parameters = new URLSearchParams(query.join("?"));
  const values = [...parameters].filter(([name]) => !RESERVED.includes(name));
  return {
    view: view && offeredViews.includes(view) ? view.id : HOME.view,
    model: named,
    chapter,
    values: Object.fromEntries(
      values.map(([name, text]) => [name.startsWith(ESCAPE) ? name.slice(ESCAPE.length) : name, text]),
    ),
    limit: parameters.get("limit") ?? "",
    units: parameters.get("units") === "us" ? "us" : "metric",
    sample: parameters.get("sample") ?? "",
  };
}

export function formatRoute({ view, model, chapter, values, limit, units, sample }: Route): string {
  const pairs = Object.entries(values).map(([name, text]) => [
    needsEscape(name) ? ESCAPE + name : name,
    text,
  ]);
  pairs.push(["limit", limit], ["units", units === "us" ? units : ""], ["sample", sample]);
  const query = new URLSearchParams(pairs.filter(([, text]) => text !== "")).toString();
  const path = [view === HOME.view ? "" : view, model, view === "how" ? chapter : ""];
  return `#${path.filter(Boolean).join("/")}${query && `?${query}`}`;
}
