import { statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import AxeBuilder from "@axe-core/playwright";
import { drop, paste } from "./browser.js";
import { authors, button, demo, expect, hold, menu, path, set, test } from "./fixtures.js";

test("the box takes input after at most 500 KB, and the analysis waits for the program and the weights", async ({ page, context }) => {
  const bodies = [];
  const [releaseProgram, releaseWeights] = [await hold(context, /page_bg.wasm/), await hold(context, /models\/|detector/)];
  const count = (response) => response.url().startsWith("http") && bodies.push(response.body());
  page.on("response", count);
  await page.goto("./");
  await expect(page.getByText("Nothing is uploaded:")).toBeVisible();
  await paste(page, demo("documents/three-voices.txt"));
  page.off("response", count);
  const sizes = (await Promise.all(bodies)).map((body) => gzipSync(body).length);
  expect(sizes.reduce((a, b) => a + b)).toBeLessThan(500_000);
  releaseProgram();
  await expect(page.getByRole("progressbar", { name: "Loading the model" }).first()).toBeVisible();
  await expect(page.getByRole("textbox", { name: "Document" })).toHaveValue(demo("documents/three-voices.txt"));
  expect(await authors(page)).toEqual([]);
  releaseWeights();
  await expect.poll(() => authors(page)).toEqual([1, 2, 3]);
});

test("typing goes on where it was when the program has loaded", async ({ page, context }) => {
  const release = await hold(context, /page_bg.wasm/);
  await page.goto("./");
  await page.getByRole("textbox", { name: "Document" }).pressSequentially("One three");
  for (const _ of "three") await page.keyboard.press("ArrowLeft");
  release();
  await button(page, "Clear").waitFor();
  await page.keyboard.type("two ");
  await expect(page.getByRole("textbox", { name: "Document" })).toHaveValue("One two three");
});

test("a folder that is dropped while the program loads is opened", async ({ page, context }) => {
  const release = await hold(context, /page_bg.wasm/);
  await page.goto("./");
  await drop(page, path("demo/documents"));
  await expect(page.getByText("will then open your files")).toBeVisible();
  release();
  await expect(page.getByRole("row", { name: /three-voices.txt Several authors/ })).toBeVisible();
});

for (const [fault, response, message] of [
  ["missing", { status: 404 }, /could not be downloaded.*prose-grams.safetensors.*404/],
  ["damaged", { body: Buffer.alloc(statSync(path("models/prose-grams.safetensors")).size) }, /prose-grams.safetensors cannot be used/],
]) {
  test(`${fault} weights are reported, give no answer, and can be tried again`, async ({ page, context }) => {
    await context.route(/prose-grams.safetensors/, (route) => route.fulfill(response), { times: 1 });
    await page.goto("./");
    await paste(page, demo("documents/three-voices.txt"));
    await expect(page.getByRole("alert")).toContainText(message);
    expect(await authors(page)).toEqual([]);
    await button(page, "Try again").click();
    await expect.poll(() => authors(page)).toEqual([1, 2, 3]);
  });
}

test("a browser that lacks something is told so", async ({ page }) => {
  await page.addInitScript(() => delete window.WebAssembly);
  await page.goto("./");
  await expect(page.getByText("This browser lacks WebAssembly")).toBeVisible();
});

test("opened from the disk, the page says how to serve it", async ({ page }) => {
  for (const file of ["index.html", "dist/index.html"]) {
    await page.goto(pathToFileURL(path(file)).href);
    await expect(page.getByText("python3 -m http.server")).toBeVisible();
  }
});

for (const [colorScheme, width] of [["light", 1280], ["dark", 360]]) {
  test(`no view breaks an accessibility rule or overflows: ${colorScheme}, ${width} wide`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    const check = async (ready) => {
      await expect(ready).toBeVisible();
      await expect(page.getByRole("progressbar")).toHaveCount(0);
      const { violations } = await new AxeBuilder({ page }).analyze();
      expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
    };
    await page.goto("./");
    await check(page.getByRole("textbox", { name: "Document" }));
    await button(page, "An essay with a borrowed passage").click();
    await page.getByRole("button", { name: "Change of author" }).first().click();
    await check(page.getByRole("group", { name: "What differs" }));
    await set(page, "Compare", "Sentences");
    await check(page.locator(".sentence[data-author]").first());
    await button(page, "Class").click();
    await check(page.getByRole("region", { name: "Essays" }));
    await button(page, "Try a class, written for the demo").click();
    await page.getByRole("button", { name: "words shared" }).first().click();
    await check(button(page, "Download the table"));
    await button(page, "demo-class/Student B.txt").click();
    await button(page, "One voice").click();
    await button(page, "Author 1 Keep").click();
    await menu(page, "Settings");
    await check(page.locator(".quoted").first());
    await button(page, "Attribute").click();
    await check(page.getByLabel("Text to add"));
    await button(page, "Try an example, written for the demo").click();
    await button(page, "Show why").first().click();
    await check(page.locator(".passage"));
    await button(page, "Build").click();
    await page.getByLabel("Recipe").selectOption("Prose splices");
    await drop(page, path("demo/authors"));
    await check(button(page, "Download the dataset"));
    await button(page, "Evaluate").click();
    await check(page.getByRole("link", { name: "pan.webis.de" }));
    await button(page, "Try the demo dataset and run").click();
    await check(page.locator("[data-run=Seamline] [data-measure]").first());
    await button(page, "problem-6").click();
    await check(page.getByRole("dialog").getByText("Chain elongation"));
  });
}
