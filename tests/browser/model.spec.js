// The first look, and how the language model reaches the page.
import { readFileSync } from "node:fs";
import { drop, paste } from "./browser.js";
import { LANGUAGE_MODEL, authors, button, demo, download, expect, hold, path, save, saveData, test } from "./fixtures.js";

const ESSAY = demo("documents/borrowed-passage.txt");
const ESSAY_AUTHORS = [1, 1, 1, 1, 2, 2, 1, 1];

function requests(context, pattern) {
  const asked = [];
  context.on("request", (request) => pattern.test(request.url()) && asked.push(request.url().split("/").pop()));
  return asked;
}

test("a first look gives no verdict, and the final result follows", async ({ page, context }) => {
  const [release, asked] = [await hold(context, LANGUAGE_MODEL), requests(context, /models\//)];
  await page.goto("./");
  await paste(page, ESSAY);
  const first = page.locator("[data-stage=first-look]");
  await expect(first.getByRole("button", { name: "Possible change" })).toHaveCount(2);
  await expect(first).not.toContainText(/Several authors|No change found|Change of author|Author 2/);
  await expect(page.getByRole("progressbar", { name: "Loading the language model" })).toBeVisible();
  await expect(page.getByRole("button", { name: "Report", includeHidden: true })).toHaveCount(0);
  release();
  await expect.poll(() => authors(page)).toEqual(ESSAY_AUTHORS);
  expect(JSON.parse((await save(page, "JSON")).text).profile).toBe("prose");
  expect(asked.filter((name) => !name.startsWith("prose"))).toEqual([]);
});

test("the user can stay with the light model, whose result is then final", async ({ page, context }) => {
  await hold(context, LANGUAGE_MODEL);
  await page.goto("./");
  await paste(page, ESSAY);
  await button(page, "Use the light model’s answer").click();
  await expect.poll(() => authors(page)).toEqual(ESSAY_AUTHORS);
  expect(JSON.parse((await save(page, "JSON")).text).profile).toBe("prose-light");
});

test("with data saving on, the page asks before it downloads the language model", async ({ page, context }) => {
  const asked = requests(context, LANGUAGE_MODEL);
  await saveData(page);
  await page.goto("./");
  await paste(page, ESSAY);
  await expect(page.locator("[data-stage=final]")).toContainText(/one download of 1\d\d MB/);
  expect(asked).toEqual([]);
  await button(page, "Use the language model").click();
  await expect(page.locator("[data-stage=final] [data-verdict]")).toContainText("Profile: Essay, article or report.");
});

test("the language model is fetched once, and a part that is cut off afresh", async ({ page, context }) => {
  const asked = requests(context, LANGUAGE_MODEL);
  const cut = readFileSync(path("dist/language-model/smollm2-3.safetensors")).subarray(0, 1000);
  // The route stays, since a request that is made while one is removed can go unreported.
  const bodies = [cut];
  await context.route(/smollm2-3/, (route) => (bodies.length ? route.fulfill({ body: bodies.pop() }) : route.continue()));
  for (let visit = 0; visit < 2; visit++) {
    await page.goto("./");
    await button(page, "An essay with a borrowed passage").click();
    await expect.poll(() => authors(page)).toEqual(ESSAY_AUTHORS);
  }
  expect(asked.sort()).toEqual([1, 2, 3, 3, 4, 5, 6, 7].map((part) => `smollm2-${part}.safetensors`));
});

test("a download that stalls is reported, keeps the first look, and can be tried again", async ({ page, context }) => {
  await context.route(/smollm2-2/, () => {}, { times: 1 });
  await page.goto("./");
  await paste(page, ESSAY);
  await expect(page.getByRole("alert")).toContainText("smollm2-2.safetensors: the download has stalled");
  await expect(page.locator("[data-stage=first-look]")).toBeVisible();
  await button(page, "Try again").click();
  await expect.poll(() => authors(page)).toEqual(ESSAY_AUTHORS);
});

test("a folder's table fills with first looks, and is then refined", async ({ page, context, write }) => {
  const release = await hold(context, LANGUAGE_MODEL);
  await page.goto("./");
  await drop(page, write("class", { "a.txt": ESSAY, "b.txt": demo("documents/one-writer.txt") }));
  await expect(page.getByRole("row", { name: /First look, no verdict yet/ })).toHaveCount(2);
  await expect(button(page, "Download the table")).toHaveCount(0);
  release();
  await expect(page.getByRole("row", { name: /a.txt Several authors/ })).toBeVisible();
  expect((await download(page, button(page, "Download the table"))).text).toMatch(/b.txt,No change found,[\d.]+,1,prose,/);
});
