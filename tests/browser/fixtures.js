// What the tests share. Every test fails if the page throws, or asks anything of another origin.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { ROOT } from "./server.js";

export { expect };

export const test = base.extend({
  page: async ({ page, context }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    context.on("request", (request) => {
      const url = request.url();
      const isOwnFile = url.startsWith(page.url().startsWith("http") ? page.url().split("#")[0] : "http://127.0.0.1:") && request.method() === "GET" && !url.includes("?");
      if (!isOwnFile && !/^(blob|file):/.test(url)) faults.push(`${request.method()} ${url}`);
    });
    await use(page);
    expect(faults).toEqual([]);
  },
  /** Writes files, given as paths and contents, into a fresh folder, and gives that folder. */
  write: async ({}, use, info) => {
    await use((folder, files) => {
      for (const [name, contents] of Object.entries(files)) {
        const path = info.outputPath(folder, name);
        mkdirSync(dirname(path), { recursive: true });
        writeFileSync(path, contents);
      }
      return info.outputPath(folder);
    });
  },
});

export const path = (...parts) => join(ROOT, ...parts);
export const demo = (name) => readFileSync(path("demo", name), "utf8");

/** What the command line prints for these arguments. */
export function command(...args) {
  const program = process.env.SEAMLINE ?? path("target/debug/seamline");
  return execFileSync(program, args, { encoding: "utf8", stdio: "pipe", maxBuffer: Infinity });
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });

/** Opens a menu of the view that is shown, and gives its panel. */
export async function menu(page, name) {
  if ((await button(page, name).getAttribute("aria-expanded")) === "false") await button(page, name).click();
  return page.getByRole("group", { name, exact: true });
}

/** Chooses an option in the Settings menu, and closes it. */
export async function set(page, label, option) {
  const settings = await menu(page, "Settings");
  const list = settings.getByRole("combobox", { name: label });
  await ((await list.count()) ? list.selectOption(option) : button(settings, option).click());
  await button(page, "Settings").click();
}

export const LANGUAGE_MODEL = /language-model\//;

/** Holds back the files that match, until the function that this gives is called. */
export async function hold(context, pattern) {
  const { promise, resolve } = Promise.withResolvers();
  await context.route(pattern, (route) => promise.then(() => route.continue()));
  return resolve;
}

/** Has the page start with the light model, as it does when data is to be saved. */
export const saveData = (page) => page.addInitScript(() => Object.defineProperty(navigator, "connection", { value: { saveData: true } }));

/** The author of each paragraph of the finished result, if its view is shown. */
export const authors = (page) =>
  page.$$eval("main > :not([hidden]) [data-stage=final] [data-author]", (all) => all.map((one) => Number(one.dataset.author)));

/** The answer for each unknown text. */
export const answers = (page) => page.$$eval("[data-attributed]", (all) => all.map((one) => one.dataset.attributed));

/** The official scores on the page of the run whose name ends in `name`, and those of the command line. */
export const measures = (page, name) =>
  page.$$eval(`[data-run$="${name}"] [data-measure]`, (all) => Object.fromEntries(all.map(({ dataset }) => [dataset.measure, Number(dataset.value)])));
export const official = (truth, run) => JSON.parse(command("score", "-t", truth, "-p", run, "--json")).measures;

/** Clicks a button, and gives the name, the path and the text of what it downloads. */
export async function download(page, target) {
  const [file] = await Promise.all([page.waitForEvent("download"), target.click()]);
  const path = test.info().outputPath(file.suggestedFilename());
  await file.saveAs(path);
  return { name: file.suggestedFilename(), path, text: readFileSync(path, "utf8") };
}

/** Downloads something from the open document's Download menu. */
export async function save(page, name) {
  const file = await download(page, button(await menu(page, "Download"), name));
  await button(page, "Download").click();
  return file;
}
