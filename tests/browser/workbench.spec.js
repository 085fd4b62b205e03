import { readFileSync } from "node:fs";
import { drop } from "./browser.js";
import { button, command, demo, download, expect, measures, official, path, test } from "./fixtures.js";

test.beforeEach(({ page }) => page.goto("./"));

test("runs are compared, broken down, filtered by a bar and exported", async ({ page }) => {
  await button(page, "A small dataset and a run").click();
  await button(page, "Always a change").click();
  const leaderboard = page.getByRole("group", { name: "Leaderboard", exact: true });
  await expect(leaderboard.getByRole("rowheader")).toHaveCount(3);
  await expect(leaderboard.getByRole("row", { name: /^demo-run 0.795 \[/ })).toBeVisible();
  await expect(page.getByRole("group", { name: /^Significance/ }).getByRole("row")).toHaveCount(3);
  const latex = await download(page, page.getByRole("group", { name: "Download Leaderboard" }).getByRole("button", { name: "LaTeX" }));
  expect(latex.text).toContain("demo-run & 0.795 [");

  await page.locator('.chart [data-row="0"]').click();
  await expect(page.locator("#documents")).toContainText("One author or several: one");
  await expect(page.locator("#documents").getByRole("rowheader")).toHaveCount(2);
  expect((await download(page, button(page, "SVG"))).text).toMatch(/^<svg xmlns.*Always a change/);
  await page.getByLabel("Beside those of").selectOption("Always a change");
  await page.getByLabel("Show").selectOption("Where the two runs disagree");
  await page.locator("#documents").getByRole("rowheader").getByRole("button").first().click();
  await expect(page.getByRole("dialog").getByRole("columnheader")).toHaveText([/^Truth/, /^demo-run/, /^Always/, "Text"]);
});

test("2018: the page asks which folder is the truth, and takes another edition", async ({ page, write }) => {
  const text = demo("authors/Diarist/choir.txt") + demo("authors/Essayist/maps.txt");
  const truth = write("a", { "problem-1.truth": '{"changes": true, "authors": 2}', "problem-2.truth": '{"changes": false, "authors": 1}' });
  const run = write("b", { "problem-1.truth": '{"changes": true, "authors": 2}' });
  await drop(page, truth, run);
  await page.getByRole("status").filter({ hasText: "Is a the truth or a run?" }).getByRole("button", { name: "It is the truth" }).click();
  await expect.poll(() => measures(page, "b")).toEqual({ accuracy: 0.5, accuracy_solved: 1 });
  await expect(page.getByText(/problem-2.truth: it is missing, so it counts as wrong/)).toBeVisible();

  await drop(page, write("texts", { "problem-1.txt": text, "problem-2.txt": demo("authors/Essayist/clocks.txt") }));
  await expect.poll(() => measures(page, "Seamline")).toEqual({ accuracy: 1, accuracy_solved: 1 });
  await page.getByLabel("Edition").selectOption("Style change 2019");
  await expect(page.getByText("Seamline has not been measured on PAN 2019")).toBeVisible();
  await expect(page.getByText("No published results are on file")).toBeVisible();
});

test("all levels of an edition are run and scored together", async ({ page, write }) => {
  const level = (name) => [
    [`${name}/validation/problem-1.txt`, demo("dataset/problem-6.txt")],
    [`${name}/validation/truth-problem-1.json`, JSON.stringify({ changes: JSON.parse(demo("dataset/truth-problem-6.json")).changes })],
  ];
  const folder = write("pan25", Object.fromEntries(["easy", "medium", "hard"].flatMap(level)));
  await drop(page, folder);
  command("detect", "-i", folder, "-o", test.info().outputPath("ours"));
  const expected = official(folder, test.info().outputPath("ours"));
  expect(Object.keys(expected)).toHaveLength(3);
  await expect.poll(() => measures(page, "Seamline")).toEqual(expected);
  expect(official(folder, (await download(page, button(page, "Download the run"))).path)).toEqual(expected);
});

test("a dataset is built as on the command line, and opens with its own profile", async ({ page }) => {
  await button(page, "Build").click();
  await drop(page, path("demo/authors"));
  await expect(page.getByText("9 texts by 3 authors")).toBeVisible();
  await expect(page.getByText(/Building failed: there are too few source texts/)).toBeVisible();
  await page.getByRole("textbox", { name: "Documents" }).fill("40");
  await page.keyboard.press("Tab");
  await page.getByLabel("Recipe").selectOption("Prose splices");
  const zip = await download(page, button(page, "Download the dataset"));
  command("build", "-i", path("demo/authors"), "-o", test.info().outputPath("set.zip"), "--recipe", "prose", "--documents", "40");
  expect(zip.text).toEqual(readFileSync(test.info().outputPath("set.zip"), "utf8"));
  await button(page, "Open in Evaluate").click();
  await expect(page.getByLabel("Seamline’s profile")).toHaveValue("Essay, article or report");
  await expect(page.locator("[data-run=Seamline] [data-measure]")).toHaveCount(3);
});
