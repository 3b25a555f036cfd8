/** Where each of an answer's notes is shown. */

import { html } from "lit";
import type { TemplateResult } from "lit";
import type { Note } from "../core/gauge.ts";
import type { View } from "./view.ts";

export function noteLine({ severity, message }: Note): TemplateResult {
  return html`<p class="note ${severity}">${message}</p>`;
}

/** An empty field is work still to do and not a mistake, so the result names it and the field stays calm. */
export const isMissing = (note: Note): boolean => note.code === "missing-input";

function isBesideField({ description, compact }: View, note: Note): boolean {
  if (note.input === "limit") return !compact;
  const input = description.inputs.find(({ name }) => name === note.input);
  // The oxide grid has room for a refusal, but not for every assumption.
  const fits = !description.oxides || note.severity === "refusal";
  return input !== undefined && fits && !isMissing(note);
}

export function notesBeside(view: View, name: string): Note[] {
  return view.answer.notes.filter((note) => note.input === name && isBesideField(view, note));
}

export function generalNotes(view: View): Note[] {
  return view.answer.notes.filter((note) => !isBesideField(view, note) && note.severity !== "refusal");
}

/** Why there is no answer, in one line for the place where it would be. */
export function whyRefused(view: View): string {
  const refusals = view.answer.notes.filter(({ severity }) => severity === "refusal");
  const labels = (notes: Note[]): string =>
    view.description.inputs
      .filter(({ name }) => notes.some(({ input }) => input === name))
      .map(({ label }) => label)
      .join(", ");
  const beside = refusals.filter((note) => isBesideField(view, note));
  if (beside.length > 0) return `See the message at ${labels(beside)}.`;
  const general = refusals.find((note) => !isMissing(note) || note.input === undefined);
  return general?.message ?? `Still needed: ${labels(refusals)}.`;
}
