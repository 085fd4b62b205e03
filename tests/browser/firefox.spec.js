// The main flows in Firefox, which gets its files through the pickers, since it takes no simulated drop.
import { answers, authors, button, command, demo, expect, measures, official, path, test } from "./fixtures.js";

const pick = (page, ...files) => page.locator("main > div:not([hidden])").getByLabel("Open files").setInputFiles(files);

test.beforeEach(({ page }) => page.goto("./"));

test("a text is analysed as on the command line, by paragraph and by sentence", async ({ page }) => {
  const file = "documents/borrowed-passage.txt";
  await page.getByRole("textbox", { name: "Document" }).fill(demo(file));
  for (const [grain, ...options] of [["Paragraphs"], ["Sentences", "--sentences"]]) {
    await button(page, grain).click();
    const expected = JSON.parse(command("detect", path("demo", file), "--json", ...options));
    await expect.poll(() => authors(page)).toEqual(expected["paragraph-authors"]);
    await expect(page.getByRole("heading", { name: expected.summary })).toBeVisible();
  }
  await pick(page, path("tests/files/essay.pdf"));
  await expect(page.getByText("Text read from essay.pdf")).toBeVisible();
});

test("texts are attributed", async ({ page }) => {
  await button(page, "Three known authors").click();
  await expect.poll(() => answers(page)).toEqual(["Essayist", "Diarist", "None of these"]);
});

test("a dataset is detected on, scored and broken down", async ({ page }) => {
  await button(page, "A small dataset and a run").click();
  await expect.poll(() => measures(page, "demo-run")).toEqual(official(path("demo/dataset"), path("demo/run")));
  await expect(page.locator("[data-run=Seamline] [data-measure]")).toHaveCount(3);
  await button(page, "problem-6").click();
  await expect(page.getByRole("dialog").getByText("Chain elongation")).toBeVisible();
});

test("a dataset is built", async ({ page }) => {
  await button(page, "Build").click();
  await page.getByLabel("Recipe").selectOption("Prose splices");
  await page.locator("main > div:not([hidden])").getByLabel("Open a folder").setInputFiles(path("demo/authors"));
  await expect(page.getByRole("heading", { name: "Dataset overview" })).toBeVisible();
});
