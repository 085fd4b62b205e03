// The main flows in WebKitGTK, which has Safari's engine. Files come through the pickers.
import { test as base } from "@playwright/test";
import { answers, authors, command, expect, measures, official, path } from "./fixtures.js";
import { hasWebKit, startWebKit } from "./webdriver.js";

const test = base.extend({
  tab: async ({ baseURL }, use) => {
    const tab = await startWebKit(Number(new URL(baseURL).port) + 1);
    await tab.goto(baseURL);
    await use(tab);
    await tab.close();
  },
});

test.skip(!hasWebKit, "WebKitWebDriver and xvfb-run are not installed");

const SHOWN = "//main/div[not(@hidden)]";
const click = (tab, name) => tab.click(`(${SHOWN} | //header)//button[normalize-space()="${name}"]`);
const pick = (tab, file) => tab.type(`${SHOWN}//input[@type="file" and @multiple]`, file);
const text = (tab) => tab.run(() => document.querySelector("main").innerText);

test("WebKit: a document is analysed as on the command line, with its evidence", async ({ tab }) => {
  await pick(tab, path("tests/files/essay.docx"));
  const expected = JSON.parse(command("detect", path("tests/files/essay.docx"), "--json"));
  await expect.poll(() => authors(tab)).toEqual(expected["paragraph-authors"]);
  expect(await text(tab)).toContain(expected.summary);
  await expect.poll(() => text(tab)).toContain("per 100 words");
  for (const name of ["Settings", "Light model", "Sentences"]) await click(tab, name);
  await expect.poll(async () => (await authors(tab)).length).toBeGreaterThan(expected["paragraph-authors"].length);
});

test("WebKit: a case opens, a class is analysed again, and Back returns to its table", async ({ tab }) => {
  await pick(tab, path("tests/files/cases/version-1.seamline"));
  await click(tab, "Analyse again");
  await expect.poll(() => text(tab)).toMatch(/Download the table(?![^]*As saved)[^]*words shared with Student D.txt/);
  // The rows move until the last result is in, and WebDriver clicks where a button was.
  await expect.poll(() => tab.run(() => document.querySelector(".class").ariaBusy)).toBe("false");
  await click(tab, "Student B.txt");
  await expect.poll(() => tab.run(() => location.hash)).toMatch(/^#class\/\d+$/);
  await expect.poll(async () => Math.max(...(await authors(tab)))).toBe(2);
  await tab.back();
  await expect.poll(() => tab.run(() => document.activeElement.textContent)).toBe("Student B.txt");
});

test("WebKit: texts are attributed, and a run is scored", async ({ tab }) => {
  await click(tab, "Three known authors");
  await expect.poll(async () => (await answers(tab)).slice(0, 2)).toEqual(["Essayist", "Diarist"]);
  await click(tab, "Analyse");
  await click(tab, "A small dataset and a run");
  await expect.poll(() => measures(tab, "demo-run")).toEqual(official(path("demo/dataset"), path("demo/run")));
});
