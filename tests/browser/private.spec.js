// Nothing of the user's leaves the page or stays in the browser, and the page needs no network twice.
import { cpSync, readFileSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { drop, paste } from "./browser.js";
import { answers, authors, button, demo, download, expect, measures, path, save, test } from "./fixtures.js";
import { serve } from "./server.js";

const MARKUP = "<img src=x onerror=alert(1)>";

/** A copy of the built page on a server of its own, which records what reaches it. */
async function host() {
  const folder = test.info().outputPath("site");
  cpSync(path("dist"), folder, { recursive: true });
  const [server, requests] = [await serve({ "/": folder }), []];
  server.on("request", ({ method, url, headers }) => requests.push({ method, url, headers }));
  const stop = () => new Promise((stopped) => server.close(stopped).closeAllConnections());
  return { folder, requests, stop, address: `http://127.0.0.1:${server.address().port}/` };
}

const kept = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);

/** Uses each view with files and names that hold markup. */
async function tour(page, write) {
  await paste(page, demo("documents/three-voices.txt"));
  await expect.poll(() => authors(page)).toEqual([1, 2, 3]);
  await drop(page, path("tests/files/essay.pdf"));
  await expect(page.getByText("Text read from essay.pdf")).toBeVisible();
  await save(page, "Report");
  await button(page, "Attribute").click();
  const texts = { [`${MARKUP}/a.txt`]: "Essayist/maps", "Bo/b.txt": "Diarist/choir", "unknown/c.txt": "unknown/first" };
  await drop(page, write("authors", Object.fromEntries(Object.entries(texts).map(([name, file]) => [name, demo(`authors/${file}.txt`)]))));
  await page.getByLabel("“None of these” may be the answer").uncheck();
  await expect.poll(() => answers(page)).toEqual([MARKUP]);
  await button(page, "Build").click();
  await page.getByLabel("Recipe").selectOption("Prose splices");
  await drop(page, path("demo/authors"));
  await download(page, button(page, "Download the dataset"));
  cpSync(path("demo/run"), test.info().outputPath(MARKUP), { recursive: true });
  await drop(page, path("demo/dataset"), test.info().outputPath(MARKUP));
  await expect.poll(async () => Object.keys(await measures(page, "Seamline"))).toHaveLength(3);
  await expect(page.locator(".chart svg")).toContainText(MARKUP);
  await expect(page.locator("main img")).toHaveCount(0);
}

test.use({ serviceWorkers: "allow" });

test("through every view, only Seamline's own files are asked for or kept", async ({ page, context, write }) => {
  const site = await host();
  await page.goto(site.address);
  await tour(page, write);
  await kept(page);
  const own = ["/", ...readdirSync(site.folder, { recursive: true }).map((file) => `/${file}`)];
  expect(site.requests.filter(({ method, url, headers }) => method !== "GET" || !own.includes(url) || headers.cookie)).toEqual([]);
  const stored = await page.evaluate(async () => ({
    cached: (await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()))).flat().map(({ url }) => new URL(url).pathname),
    others: [localStorage.length, sessionStorage.length, (await indexedDB.databases()).length],
  }));
  expect(own).toEqual(expect.arrayContaining(stored.cached));
  expect([stored.others, await context.cookies()]).toEqual([[0, 0, 0], []]);
  await site.stop();
});

test("the policy stops the page and its workers from reaching another origin", async ({ page }) => {
  const other = await host();
  await page.goto("./");
  await paste(page, demo("documents/three-voices.txt"));
  await expect.poll(() => authors(page)).toEqual([1, 2, 3]);
  for (const scope of [page, page.workers()[0]]) {
    expect(await scope.evaluate((address) => fetch(address, { mode: "no-cors" }).then(() => "sent", () => "refused"), other.address)).toBe("refused");
  }
  expect(other.requests).toEqual([]);
  await other.stop();
});

test("after one visit, every view works with no network", async ({ page, write }) => {
  const site = await host();
  await page.goto(site.address);
  await button(page, "Three different voices").click();
  await expect.poll(() => authors(page)).toEqual([1, 2, 3]);
  await kept(page);
  await site.stop();
  await page.reload();
  await tour(page, write);
});

test("a new release is taken whole, and a tab that is open keeps its own", async ({ page, context }) => {
  const site = await host();
  await page.goto(site.address);
  await kept(page);
  const old = readdirSync(site.folder).find((name) => name.startsWith("release-"));
  renameSync(join(site.folder, old), join(site.folder, "release-next"));
  for (const file of ["index.html", "offline.js"].map((name) => join(site.folder, name))) {
    writeFileSync(file, readFileSync(file, "utf8").replace(old, "release-next"));
  }
  const [next, asked] = [await context.newPage(), []];
  next.on("request", (request) => asked.push(...(request.url().match(/release-\w+/) ?? [])));
  await next.goto(site.address);
  for (const tab of [next, page]) {
    await drop(tab, path("tests/files/essay.docx"));
    await expect.poll(async () => Math.max(...(await authors(tab)))).toBe(2);
  }
  expect(site.requests.filter(({ url }) => url.includes("smollm2-1"))).toHaveLength(1);
  expect([...new Set(asked)]).toEqual(["release-next"]);
  await site.stop();
});

test("leaving asks first, but only if work would be lost", async ({ page }) => {
  const asked = [];
  page.on("dialog", (dialog) => asked.push(dialog.type()) && dialog.accept());
  await page.goto("./");
  await button(page, "Three different voices").click();
  await page.reload();
  expect(asked).toEqual([]);
  await paste(page, "My own words.");
  await expect(button(page, "Clear")).toBeVisible();
  await page.reload();
  expect(asked).toEqual(["beforeunload"]);
});
