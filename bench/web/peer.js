// The peer in the browser: onnxruntime-web with an int8 model, on one thread.
import * as ort from "/ort/ort.wasm.min.mjs";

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
  const chunks = (await (await fetch(`/inputs/${set}.json`)).json()).sort((a, b) => a.length - b.length);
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
