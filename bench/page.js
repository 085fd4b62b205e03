// Times the page as a person uses it, in Chromium: page.js DATA INPUTS
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { chromium } from "../tests/browser/node_modules/@playwright/test/index.mjs";
import { drop, launchOptions, paste, pretend } from "../tests/browser/browser.js";
import { site } from "./site.js";

const [data, inputs] = process.argv.slice(2).map((path) => resolve(path));
const [validation, run] = [join(data, "pan21/validation"), join(data, "runs/pan21/noisy")];
const server = await site(inputs);
const browser = await chromium.launch(launchOptions);
const text = (name) => readFileSync(join(inputs, `${name}.txt`), "utf8");

/** Does `work` on a fresh page, once any model has loaded. */
async function on(path, work, cores) {
  const page = await browser.newPage({ serviceWorkers: "block" });
  await pretend(page, { cores });
  await page.goto(server.origin + path);
  await page.getByRole("navigation", { name: "Views" }).waitFor();
  await page.getByRole("progressbar").waitFor({ state: "detached" });
  await page.waitForTimeout(500);
  const result = await work(page);
  await page.close();
  return result;
}

/** Milliseconds from the `event` that `action` causes until `selector` has newly matched and been painted. */
async function time(page, event, action, selector) {
  await page.evaluate(
    ([event, selector]) => {
      window.timed = new Promise((resolve) => {
        let [start, wasAbsent] = [0, !document.querySelector(selector)];
        addEventListener(event, () => (start = performance.now()), { capture: true, once: true });
        new MutationObserver((_, observer) => {
          if (!document.querySelector(selector)) return (wasAbsent = true);
          if (!wasAbsent) return;
          observer.disconnect();
          requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
        }).observe(document.body, { subtree: true, childList: true, attributes: true });
      });
    },
    [event, selector],
  );
  await action();
  return page.evaluate(() => window.timed);
}

async function median(rounds, measure) {
  const results = [];
  while (results.length < rounds) results.push([await measure()].flat());
  return results[0].map((_, i) => results.map((result) => result[i]).sort((a, b) => a - b)[rounds >> 1]);
}

const timePaste = (page, name) => time(page, "paste", () => paste(page, text(name)), "[data-stage]");
const timeDrop = (page, files, selector) => time(page, "drop", () => drop(page, ...files), selector);
const shown = (ms) => (ms < 2000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`);
const row = (label, ours, theirs) => console.log(`| ${label} | ${shown(ours)} | ${theirs ? `${shown(theirs)} | ${(theirs / ours).toFixed(2)}x` : "|"} |`);

console.log("| In the page | Seamline | Compared with | Ratio |\n|---|---|---|---|");
const [pasted] = await median(5, () => on("/app/", (page) => timePaste(page, "paste")));
const peer = await on("/", (page) => page.evaluate(async () => (await import("/peer.js")).timePeer("stock", "paste")));
row("Paste 5,000 words until the first look, against onnxruntime-web only encoding them with all-MiniLM-L6-v2", pasted, peer.time);

const FINAL = "[data-stage=final]";
/** On two workers that have already loaded the language model. */
const withModel = (work) =>
  on(
    "/app/",
    async (page) => {
      await time(page, "paste", () => paste(page, text("long").slice(0, 6000)), FINAL);
      await paste(page, " ");
      return work(page, (name) => time(page, "paste", () => paste(page, text(name)), FINAL));
    },
    2,
  );
const [final] = await median(3, () => withModel((_, timeFinal) => timeFinal("essay")));
const reading = await on("/", (page) => page.evaluate(async () => (await import("/peer.js")).onnxLanguageModel().then((time) => time("essay"))));
row("Paste 1,000 words until the final result, against onnxruntime-web only reading them twice", final, 2 * reading);

const [first, edited] = await median(3, () =>
  withModel(async (page, timeFinal) => {
    const first = await timeFinal("edit");
    const paragraphs = text("edit").split("\n");
    const changed = paragraphs.with(10, `${paragraphs[10]} One further sentence was added to this paragraph afterwards.`);
    return [first, await time(page, "paste", () => paste(page, changed.join("\n")), FINAL)];
  }),
);
row("Edit one paragraph of twenty, against the first analysis", edited, first);

const [thesis, paper] = await median(3, () => withModel(async (_, timeFinal) => [await timeFinal("thesis"), await timeFinal("paper")]));
row("Paste 20,000 words until the final result, against 5,000", thesis, paper);

const slow = await browser.newPage({ serviceWorkers: "block" });
const throttled = await site(inputs, undefined, 10e6 / 8);
const opened = performance.now();
await slow.goto(`${throttled.origin}/app/`, { waitUntil: "commit" });
await paste(slow, text("essay"));
await slow.locator("[data-stage]").waitFor();
row("A first visit at 10 Mbit/s, until the first look at 1,000 words", performance.now() - opened);
await slow.close();
throttled.close();

const onWorkers = (cores) => on("/app/", (page) => timeDrop(page, [join(inputs, "part.zip")], "[data-run=Seamline]"), cores);
row("400 documents from a zip on two workers, against one", await onWorkers(2), await onWorkers(1));

const [scored, read] = await median(3, async () => [
  await on("/app/", (page) => timeDrop(page, [validation, run], "[data-measure]")),
  await on("/", (page) => timeDrop(page, [validation, run], "[data-read]")),
]);
row("Drop the validation set and a run until its scores, against only reading the JSON files", scored, read);

const collection = join(data, "attribution18");
const start = performance.now();
execFileSync("target/release/seamline", ["attribute", "-i", collection, "-o", join(inputs, "out")], { stdio: "ignore", env: { RAYON_NUM_THREADS: "1" } });
const native = performance.now() - start;
row("Drop PAN 2018's attribution collection until its scores, against the command line on one thread", await on("/app/", (page) => timeDrop(page, [collection], "[data-measure]")), native);

/** The time from a drop until `selector` matches, and the longest task until the page is idle again. */
const timed = (view, files, selector) =>
  on("/app/", async (page) => {
    await page.getByRole("button", { name: view, exact: true }).click();
    await page.evaluate(() => {
      window.longest = 0;
      new PerformanceObserver((tasks) => tasks.getEntries().forEach((task) => (longest = Math.max(longest, task.duration)))).observe({ type: "longtask" });
    });
    const ms = await timeDrop(page, files.map((file) => join(inputs, file)), selector);
    await page.waitForTimeout(2000);
    const longest = await page.evaluate(() => window.longest);
    return `${shown(ms)} | ${longest ? shown(longest) : "under 50 ms"}`;
  });

console.log("\n| In the page | Size | Time | Longest task | Ten times the size | Time | Longest task |\n|---|---|---|---|---|---|---|");
for (const [label, size, unit, view, files, selector] of [
  ["A book, until the first look", 20_000, "words", "Analyse", "book-#.txt", "[data-stage]"],
  ["One paragraph, by sentence, until the first look", 100_000, "characters", "Analyse", "wall-#.txt", "[data-stage]"],
  ["A folder of essays", 30, "essays", "Analyse", "essays-#", "[aria-label=Verdicts] table:not(:has(.waiting))"],
  ["A dataset, until its scores", 240, "documents", "Evaluate", "set-#", "[data-measure]"],
  ["Ten runs, until they are compared", 240, "documents", "Evaluate", "set-# runs-#", "[aria-label^=Significance]"],
  ["Thirty candidates", 10_000, "words each", "Attribute", "authors-#", "[data-attributed]"],
  ["Building a dataset", 600, "texts", "Build", "sources-#.jsonl", "[aria-label='Dataset overview']"],
]) {
  const at = (size) => timed(view, files.replaceAll("#", size).split(" "), selector);
  console.log(`| ${label} | ${size.toLocaleString("en")} ${unit} | ${await at(size)} | ${(10 * size).toLocaleString("en")} | ${await at(10 * size)} |`);
}

const system = await browser.newBrowserCDPSession();
/** Of the largest renderer, which holds the tab and its workers. */
async function megabytes() {
  const renderers = (await system.send("SystemInfo.getProcessInfo")).processInfo.filter(({ type }) => type === "renderer");
  const sizes = execFileSync("ps", ["-o", "rss=", "-p", renderers.map(({ id }) => id).join()], { encoding: "utf8" });
  return Math.round(Math.max(...sizes.trim().split(/\s+/)) / 1000);
}
const memory = (input, done) => async (page) => {
  let peak = 0;
  await drop(page, join(inputs, input));
  do peak = Math.max(peak, await page.waitForTimeout(250).then(megabytes));
  while (!(await page.locator(done).count()));
  await page.waitForTimeout(100_000);
  return `${peak} MB | ${await megabytes()} MB`;
};
console.log("\n| The tab's memory, with 16 cores reported | At most | After 100 idle seconds |\n|---|---|---|");
console.log(`| Thirty essays | ${await on("/app/", memory("essays-30", "[aria-label=Verdicts][aria-busy=false]"), 16)} |`);
console.log(`| A book of 200,000 words | ${await on("/app/", memory("book-200000.txt", FINAL), 16)} |`);
await browser.close();
server.close();
