import { wrap } from "comlink";
import type { Remote } from "comlink";
import packed from "../../build/full/core_bg.wasm?packed";
import { unpack } from "../core/unpack.ts";
import type { Tasks } from "./worker.ts";
import script from "./worker.ts?text";

export interface Lab {
  tasks: Remote<Tasks>;
  /** Cancels whatever it is doing, at once. Calls that are under way never settle. */
  stop(): void;
}

let shared: { wasm: Promise<ArrayBuffer>; url: string } | undefined;

/** Starts a worker. It comes from a Blob, the only kind that `file://` allows. */
export async function spawn(): Promise<Lab> {
  shared ??= {
    wasm: unpack(packed),
    url: URL.createObjectURL(new Blob([script], { type: "text/javascript" })),
  };
  const worker = new Worker(shared.url);
  const tasks = wrap<Tasks>(worker);
  await tasks.start(await shared.wasm);
  return { tasks, stop: () => worker.terminate() };
}

/** Runs one task in a worker of its own. */
export async function once<T>(task: (tasks: Lab["tasks"]) => Promise<T>): Promise<T> {
  const lab = await spawn();
  return task(lab.tasks).finally(() => lab.stop());
}
