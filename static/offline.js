// Keeps one whole release for use with no network. It never sees or stores anything of the user's.
// `scripts/release` puts RELEASE, the folder of this release, and its FILES above these lines.
const PREFIX = `seamline ${registration.scope} `;
const CACHE = PREFIX + RELEASE;

addEventListener("install", (event) => event.waitUntil(keep()));

// All of it is kept or none, and the page only if it is this release's.
async function keep() {
  const page = await fetch("index.html", { cache: "no-cache" });
  const text = await page.text();
  if (!text.includes(RELEASE)) throw new Error("another release has been published");
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((file) => `${RELEASE}/${file}`));
  await cache.put("index.html", new Response(text, { headers: { "content-type": "text/html; charset=utf-8" } }));
}

// This waits until no tab has an older release open.
addEventListener("activate", (event) => {
  const isOld = (name) => name.startsWith(PREFIX) && name !== CACHE;
  const forget = caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name))));
  event.waitUntil(forget.then(() => clients.claim()));
});

addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.url.slice(registration.scope.length).replace(/[?#].*/, "");
  const kept = (name) => caches.match(name, { cacheName: CACHE });
  if (request.mode === "navigate" && ["", "index.html"].includes(path)) {
    // The page names the folder of its release, so the newest page brings the newest of everything.
    const newest = fetch(request.url, { cache: "no-cache", signal: AbortSignal.timeout(4000) });
    event.respondWith(newest.then((page) => (page.ok && !page.redirected ? page : kept("index.html")), () => kept("index.html")));
  } else if (path.startsWith(`${RELEASE}/`)) {
    event.respondWith(kept(request).then((file) => file ?? fetch(request)));
  }
});
