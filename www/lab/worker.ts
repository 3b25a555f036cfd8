/** The worker: the full wasm build, and each view's tasks. */

import { expose, proxy } from "comlink";
import init, { reportPanics } from "../../build/full/core.js";
import { batch } from "./batch/tasks.ts";
import { teach } from "./teach/tasks.ts";
import { train } from "./train/tasks.ts";

const tasks = {
  async start(wasm: ArrayBuffer): Promise<void> {
    await init({ module_or_path: wasm });
    reportPanics();
  },
  batch: proxy(batch),
  teach: proxy(teach),
  train: proxy(train),
};

export type Tasks = typeof tasks;

expose(tasks);
