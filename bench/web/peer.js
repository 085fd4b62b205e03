// The peers in the browser, on one thread: onnxruntime-web with int8 weights, and llama.cpp with Q8_0.
import * as ort from "/ort/ort.wasm.min.mjs";
import { Wllama } from "/wllama/index.js";
import { get } from "./workers.js";

ort.env.wasm.numThreads = 1;

/** The least milliseconds that `work` takes. */
export async function leastTime(work, rounds = 4) {
  const times = [];
  while (times.length < rounds) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  return Math.min(...times);
}

/** The tokens in a set of paragraphs, and the time to encode them with the best batch size. */
export async function timePeer(model, set) {
  const session = await ort.InferenceSession.create(`/inputs/${model}.onnx`);
  const chunks = (await get(`/inputs/${set}.json`, "json")).sort((a, b) => a.length - b.length);
  const feed = (batch) => {
    const size = [batch.length, batch.at(-1).length];
    const ids = batch.flatMap((chunk) => [...chunk, ...Array(size[1] - chunk.length).fill(0)]);
    const tensor = (of) => new ort.Tensor("int64", BigInt64Array.from(ids, (id) => BigInt(of(id))), size);
    return { input_ids: tensor((id) => id), attention_mask: tensor(Math.sign), token_type_ids: tensor(() => 0) };
  };
  const times = [];
  for (const size of [1, 8]) {
    const feeds = Array.from({ length: Math.ceil(chunks.length / size) }, (_, i) => feed(chunks.slice(i * size, (i + 1) * size)));
    const encode = async () => {
      for (const inputs of feeds) await session.run(inputs);
    };
    times.push(await leastTime(encode, 3));
  }
  await session.release();
  return { tokens: chunks.flat().length, time: Math.min(...times) };
}

// These two give a way to time the language model on a set of stretches. wllama computes no log-probabilities.

export async function onnxLanguageModel() {
  const session = await ort.InferenceSession.create("/inputs/smollm2.onnx");
  const tensor = (values, size) => new ort.Tensor("int32", Int32Array.from(values), size);
  const read = (ids) => session.run({ tokens: tensor(ids, [1, ids.length]), last: tensor([ids.length - 1], [1]), length: tensor([ids.length], [1]) });
  return async (set) => {
    const stretches = await get(`/inputs/${set}.json`, "json");
    return leastTime(async () => {
      for (const ids of stretches) await read(ids);
    }, 3);
  };
}

export async function wllama() {
  const llama = new Wllama({ default: "/wllama/wasm/wllama.wasm" }, { suppressNativeLog: true });
  llama.setCompat(null); // Its build for older browsers is on another host.
  await llama.loadModel([await get("/inputs/smollm2.gguf", "blob")], { n_threads: 1, n_gpu_layers: 0, n_ctx: 1024, n_parallel: 1 });
  return async (set) => {
    let total = 0;
    for (const prompt of (await get(`/inputs/${set}.txt`, "text")).split("\n")) {
      total += (await llama.createCompletion({ prompt, max_tokens: 1, cache_prompt: false })).timings.prompt_ms;
    }
    return total;
  };
}
