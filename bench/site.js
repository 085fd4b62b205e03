// Serves the built page beside the benchmark's own pages, the peer and the inputs.
import { readdirSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { ROOT, serve } from "../tests/browser/server.js";

const PACKET = 32_768;

/** A proxy that compresses as a static host does, and shares one slow line among all requests. */
function slowly(port, bytesPerSecond) {
  let free = 0;
  const relay = async (request, response) => {
    const found = await fetch(`http://127.0.0.1:${port}${request.url}`);
    const [type, body] = [found.headers.get("content-type"), Buffer.from(await found.arrayBuffer())];
    const isCompressed = !type.includes("octet-stream");
    const bytes = isCompressed ? await promisify(gzip)(body) : body;
    response.writeHead(found.status, { "content-type": type, ...(isCompressed && { "content-encoding": "gzip" }) });
    for (let at = 0; at < bytes.length && !response.destroyed; at += PACKET) {
      const part = bytes.subarray(at, at + PACKET);
      free = Math.max(free, performance.now()) + (1000 * part.length) / bytesPerSecond;
      await setTimeout(free - performance.now());
      response.write(part);
    }
    response.end();
  };
  const proxy = createServer((request, response) => relay(request, response).catch(() => response.destroy()));
  return new Promise((resolve) => proxy.listen(0, "127.0.0.1", () => resolve(proxy)));
}

export async function site(inputs, onPost, bytesPerSecond) {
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
  const front = bytesPerSecond ? await slowly(server.address().port, bytesPerSecond) : server;
  const close = () => new Set([front, server]).forEach((each) => each.close().closeAllConnections());
  return { origin: `http://127.0.0.1:${front.address().port}`, close };
}
