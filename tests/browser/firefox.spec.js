// The main flows in an ordinary Firefox, which Puppeteer drives. Files come through the pickers, since it
// takes no simulated drop.
import { readdirSync, writeFileSync } from "node:fs";
import { test as base } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { firefoxOptions } from "./browser.js";
import { answers, authors, command, demo, expect, measures, official, path } from "./fixtures.js";

const test = base.extend({
  firefox: [
    async ({}, use) => {
      const browser = await puppeteer.launch({ browser: "firefox", ...firefoxOptions });
      await use(browser);
      await browser.close();
    },
    { scope: "worker" },
  ],
  tab: async ({ firefox, baseURL }, use) => {
    const [tab, faults] = [await firefox.newPage(), []];
    tab.on("pageerror", (error) => faults.push(error.message));
    await tab.goto(baseURL);
    await use(tab);
    expect(faults).toEqual([]);
    await tab.close();
  },
});

const SHOWN = "main > div:not([hidden])";
const click = (tab, name) => tab.locator(`::-p-xpath(//button[normalize-space()="${name}"])`).click();
const pick = async (tab, ...files) => (await tab.waitForSelector(`${SHOWN} input[type=file][multiple]`)).uploadFile(...files);
const text = (tab) => tab.$eval("main", (main) => main.innerText);

test("Firefox: a document is analysed as on the command line, by paragraph and by sentence", async ({ tab }) => {
  for (const [file, grain, ...options] of [["essay.pdf", "Paragraphs"], ["essay.docx", "Sentences", "--sentences"]]) {
    await pick(tab, path("tests/files", file));
    for (const name of ["Settings", grain, "Settings"]) await click(tab, name);
    const expected = JSON.parse(command("detect", path("tests/files", file), "--json", ...options));
    await expect.poll(() => authors(tab)).toEqual(expected["paragraph-authors"]);
    expect(await text(tab)).toContain(expected.summary);
  }
});

test("Firefox: texts are attributed", async ({ tab }) => {
  await click(tab, "Three known authors");
  await expect.poll(() => answers(tab)).toEqual(["Essayist", "Diarist", "None of these"]);
});

test("Firefox: a dataset is detected on, scored and opened", async ({ tab }) => {
  await click(tab, "Evaluate");
  await pick(tab, ...["dataset", "run"].flatMap((folder) => readdirSync(path("demo", folder)).map((name) => path("demo", folder, name))));
  await expect.poll(() => measures(tab, "Loose files")).toEqual(official(path("demo/dataset"), path("demo/run")));
  await expect.poll(async () => Object.keys(await measures(tab, "Seamline"))).toHaveLength(3);
  await click(tab, "problem-6");
  await expect.poll(() => text(tab)).toContain("Chain elongation");
});

test("Firefox: a dataset is built, and the page is kept for offline use", async ({ tab }) => {
  const line = (author, name) => JSON.stringify({ author, text: demo(`authors/${author}/${name}`) });
  const lines = ["Diarist", "Essayist"].flatMap((author) => readdirSync(path("demo/authors", author)).map((name) => line(author, name)));
  writeFileSync(test.info().outputPath("texts.jsonl"), lines.join("\n"));
  await click(tab, "Build");
  await tab.select(`${SHOWN} select`, "Prose splices");
  await pick(tab, test.info().outputPath("texts.jsonl"));
  await expect.poll(() => text(tab)).toContain("Dataset overview");
  await expect.poll(() => tab.evaluate(() => Boolean(navigator.serviceWorker.controller))).toBe(true);
});
