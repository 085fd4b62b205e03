// A plain static server, with no special headers. Run as a program, it serves dist/ under a sub-path.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const PREFIX = "/some/where/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** Serves `folders`, which maps URL prefixes to folders, and hands the body of any POST to `onPost`. */
export function serve(folders, port = 0, onPost = () => {}) {
  const server = createServer(async (request, response) => {
    if (request.method === "POST") {
      const chunks = [];
      for await (const chunk of request) chunks.push(chunk);
      onPost(Buffer.concat(chunks).toString());
      return response.end();
    }
    const path = normalize(new URL(request.url, "http://localhost").pathname).replace(/\/$/, "/index.html");
    const prefix = Object.keys(folders).find((prefix) => path.startsWith(prefix));
    const body = prefix && (await readFile(join(folders[prefix], path.slice(prefix.length))).catch(() => null));
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "application/octet-stream" });
    response.end(body || undefined);
  });
  return new Promise((resolve) => server.listen(port, "127.0.0.1", () => resolve(server)));
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  await serve({ [PREFIX]: join(ROOT, "dist") }, Number(process.argv[2]));
}
