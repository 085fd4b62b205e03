// The product's own workers, without the page.
export const get = async (path, as) => (await fetch(path))[as]();

async function start(program, files) {
  const script = await Promise.all([`/release/${program}.js`, "/worker/start.js"].map((path) => get(path, "text")));
  const worker = new Worker(URL.createObjectURL(new Blob(script, { type: "text/javascript" })));
  const ask = (message) =>
    new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => (data.Done ? resolve(data.Done) : reject(data.Failed));
      worker.postMessage(message);
    });
  await ask(await WebAssembly.compile(await get(`/release/${program}_bg.wasm`, "arrayBuffer")));
  for (const path of files) await ask([path.split("/").pop(), await get(path, "blob")]);
  return ask;
}

/** For each kernel, a way to send a job to a worker that has loaded these model files. */
export const kernels = async (files) => ({ "relaxed SIMD": await start("detector-relaxed", files), simd128: await start("detector", files) });

// As postcard writes them.
export const number = (n) => (n < 128 ? [n] : [(n & 127) | 128, ...number(n >> 7)]);
export const string = (text) => [...number(new TextEncoder().encode(text).length), ...new TextEncoder().encode(text)];

export const checksum = (bytes) => bytes.reduce((sum, byte) => (31 * sum + byte) | 0);

/** Posts what `measure` gives to the server. */
export async function post(measure) {
  const result = await measure().catch((error) => ({ error: String(error) }));
  fetch("/", { method: "POST", body: JSON.stringify(result) });
}
