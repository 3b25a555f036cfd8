/** Finds the model that an element asks for. */

import { load } from "../core/gauge.ts";
import type { Gauge, Model } from "../core/gauge.ts";

export interface Source {
  /** A built-in model's name, or a model that is already open. */
  model: string | Model;
  /** The address of a model file. */
  src: string;
  /** The text of a model file inside the element. */
  inline: string;
}

async function start(): Promise<Gauge> {
  try {
    return await load();
  } catch (cause) {
    const forbidden = /Content.Security.Policy|CSP|unsafe-eval/i.test(String(cause));
    const message = forbidden
      ? "this page's Content Security Policy forbids WebAssembly. Add 'wasm-unsafe-eval' to its script-src directive"
      : "this browser cannot run it. It needs WebAssembly with SIMD, as in browsers since 2024";
    throw new Error(message, { cause });
  }
}

async function download(src: string): Promise<string> {
  const response = await fetch(src).catch((cause: unknown) => {
    const advice =
      'Where a page cannot fetch, put the file in a <script type="application/json"> inside the element';
    throw new Error(`the model file ${src} could not be fetched. ${advice}`, { cause });
  });
  if (!response.ok)
    throw new Error(`the model file ${src} could not be fetched: status ${response.status.toString()}`);
  return response.text();
}

export async function openSource({ model, src, inline }: Source): Promise<{ gauge: Gauge; model: Model }> {
  const gauge = await start();
  if (inline) return { gauge, model: gauge.open(inline) };
  if (src) return { gauge, model: gauge.open(await download(src)) };
  return { gauge, model: typeof model === "string" ? gauge.model(model) : model };
}
