// The sides that run in the browser. Each gives a function from a request to its reply, as in ours.rs.

/** The benchmark's server has these; the type checker does not. */
const served = (/** @type {string} */ address) => import(address);

/**
 * @param {(job: any) => Promise<() => ArrayLike<number> | Promise<ArrayLike<number>>>} prepare
 * @param {() => number} [memory]
 */
function serve(prepare, memory) {
  /** @type {Awaited<ReturnType<typeof prepare>>} */
  let run;
  /** @type {ArrayLike<number>} */
  let values = [];
  return async (/** @type {string} */ text) => {
    const request = JSON.parse(text);
    if (request.prepare) run = await prepare(request.prepare);
    for (let time = 0; time < (request.run ?? 0); time++) {
      const output = run();
      values = output instanceof Promise ? await output : output;
    }
    return JSON.stringify({ Ok: { values: request.result ? Array.from(values) : [], memory: memory?.() } });
  };
}

/** ours.rs, compiled as the lab's wasm is. */
export async function core() {
  const { default: init, Session } = await served("/build/speed/core.js");
  const { memory } = await init({ module_or_path: "/build/speed/core_bg.wasm" });
  const session = Session.start();
  return (/** @type {string} */ text) => {
    const reply = session.reply(text);
    if (!text.startsWith('{"result"')) return reply;
    const { Ok, Err } = JSON.parse(reply);
    return JSON.stringify({ Ok: { ...Ok, memory: memory.buffer.byteLength }, Err });
  };
}

/** The published JavaScript API. A job with `explain` goes through `predict`, and any other through `predictColumns`. */
export async function api() {
  // The API keeps its memory to itself, so it is caught on its way there.
  /** @type {WebAssembly.Memory} */
  let memory;
  const { instantiate } = WebAssembly;
  Object.assign(WebAssembly, {
    async instantiate(/** @type {ArrayBuffer} */ bytes, /** @type {WebAssembly.Imports} */ imports) {
      const made = await instantiate(bytes, imports);
      memory = /** @type {WebAssembly.Memory} */ (made.instance.exports.memory);
      return made;
    },
  });
  const gauge = await (await served("/pkg/index.js")).load();

  /** @param {{ model: string | object, names: string[], rows: number[][], explain?: string }} job */
  async function prepare({ model: source, names, rows, explain }) {
    const model = typeof source === "string" ? gauge.model(source) : gauge.open(source);
    if (explain) {
      const samples = rows.map((row) => Object.fromEntries(names.map((name, at) => [name, row[at]])));
      return () => samples.map((values) => model.predict(values, { explain }).estimate);
    }
    const column = (/** @type {number} */ at) => Float64Array.from(rows, (row) => row[at] ?? NaN);
    const columns = Object.fromEntries(names.map((name, at) => [name, column(at)]));
    return () => model.predictColumns(columns).estimate;
  }
  return serve(prepare, () => memory.buffer.byteLength);
}

export async function onnx() {
  const ort = await served("/benches/speed/node_modules/onnxruntime-web/dist/ort.wasm.min.mjs");
  ort.env.wasm.numThreads = 1;
  return serve(async (/** @type {{ file: string, rows: number[][] }} */ { file, rows }) => {
    const session = await ort.InferenceSession.create(file);
    const values = Float32Array.from(rows.flat());
    const shape = [rows.length, values.length / rows.length];
    return async () => (await session.run({ x: new ort.Tensor(values, shape) })).y.data;
  });
}
