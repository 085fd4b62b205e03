// Serves the built page beside the benchmark's own pages, the peer and the inputs.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { ROOT, serve } from "../tests/browser/server.js";

export async function site(inputs, onPost) {
  const folders = {
    "/app/": join(ROOT, "dist"),
    "/release/": join(ROOT, "dist", readdirSync(join(ROOT, "dist")).find((name) => name.startsWith("release-"))),
    "/worker/": join(ROOT, "src/web/worker"),
    "/ort/": join(ROOT, "bench/node_modules/onnxruntime-web/dist"),
    "/wllama/": join(ROOT, "bench/node_modules/@wllama/wllama/esm"),
    "/inputs/": inputs,
    "/": join(ROOT, "bench/web"),
  };
  const server = await serve(folders, 0, onPost);
  return { origin: `http://127.0.0.1:${server.address().port}`, close: () => server.close().closeAllConnections() };
}
