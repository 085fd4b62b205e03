import { drop, paste } from "./browser.js";
import { answers, button, command, demo, download, expect, measures, official, path, test } from "./fixtures.js";

const ANSWERS = ["Essayist", "Diarist", "None of these"];
const KNOWN = { Diarist: ["allotment", "bicycle", "choir"], Essayist: ["clocks", "maps", "queues"], Reporter: ["ferry", "library", "market"] };
const UNKNOWN = ["first", "second", "third"];

/** The demo's known texts, at the paths that `name` gives for an author and a title. */
const known = (name) =>
  Object.fromEntries(Object.entries(KNOWN).flatMap(([author, titles]) => titles.map((title) => [name(author, title), demo(`authors/${author}/${title}.txt`)])));

test.beforeEach(async ({ page }) => {
  await page.goto("./");
  await button(page, "Attribute").click();
});

test("the example gives ranked candidates, reasons, a trial and a map, as on the command line", async ({ page }) => {
  await button(page, "Try an example, written for the demo").click();
  await expect.poll(() => answers(page)).toEqual(ANSWERS);
  for (const { summary } of JSON.parse(command("attribute", "-i", path("demo/authors"), "--json")).texts) {
    await expect(page.getByText(summary)).toBeVisible();
  }
  await expect(page.getByText("Left out in turn, 9 of 9")).toBeVisible();
  await expect(page.getByRole("row", { name: "Reporter 1.000 1.000 1.000 0 0 3" })).toBeVisible();
  await expect(page.locator(".map .dot")).toHaveCount(12);
  await button(page, "Show why").first().click();
  await page.getByRole("button", { name: "uses of “indeed”" }).click();
  await expect(page.locator(".passage mark").first()).toHaveText(/^indeed$/i);

  await page.getByLabel("“None of these” may be the answer").uncheck();
  await expect(page.getByText("If one of the candidates wrote it")).toHaveCount(3);
  await page.getByLabel("Method").selectOption("Halvani and Graner (reimplemented)");
  await expect(page.getByText(/^Essayist ranks first by Halvani/).first()).toBeVisible();
});

test("stylo's names, a pasted text and a copy", async ({ page, write }) => {
  await drop(page, write("corpus", { ...known((author, title) => `${author}_${title}.txt`), "Reporter_empty.txt": "" }));
  await expect(page.getByRole("alert")).toContainText("Reporter_empty.txt: it has no text");
  await page.getByText("Paste a text", { exact: true }).click();
  await page.getByLabel("Text to add").fill(demo("authors/Reporter/ferry.txt"));
  await button(page, "Add as unknown").click();
  await expect(page.getByText(/Pasted text 1 is also among the known texts.*Reporter_ferry.txt/)).toBeVisible();
});

test("a single candidate is checked, with the error rates", async ({ page }) => {
  await drop(page, path("demo/authors/Essayist"));
  await page.getByRole("group", { name: "Unknown texts" }).getByLabel("Add files").setInputFiles(path("demo/authors/unknown/second.txt"));
  await expect(page.getByText(/Inconsistent with Essayist. In tests .* \d+% of a writer’s own texts/)).toBeVisible();
});

test("Analyse puts a name to each voice", async ({ page }) => {
  await drop(page, path("demo/authors"));
  await expect.poll(() => answers(page)).toEqual(ANSWERS);
  await button(page, "Analyse").click();
  await paste(page, UNKNOWN.slice(0, 2).map((name) => demo(`authors/unknown/${name}.txt`)).join("\n"));
  await page.getByLabel("Number of authors").selectOption("2");
  await expect.poll(() => page.$$eval("[data-voice]", (all) => all.map((one) => one.dataset.voice))).toEqual(ANSWERS.slice(0, 2));
});

test("a collection is attributed and scored in Evaluate", async ({ page, write }) => {
  const truth = UNKNOWN.map((name, i) => ({ "unknown-text": `${name}.txt`, "true-author": Object.keys(KNOWN)[[1, 0, 2][i]] }));
  const folder = write("collection", {
    ...known((author, title) => `p1/${author}/${title}.txt`),
    ...Object.fromEntries(UNKNOWN.map((name) => [`p1/unknown/${name}.txt`, demo(`authors/unknown/${name}.txt`)])),
    "collection-info.json": JSON.stringify([{ "problem-name": "p1", language: "en" }]),
    "p1/problem-info.json": JSON.stringify({ "unknown-folder": "unknown", "candidate-authors": Object.keys(KNOWN).map((name) => ({ "author-name": name })) }),
    "p1/ground-truth.json": JSON.stringify({ ground_truth: truth }),
  });
  await drop(page, folder);
  await button(page, "PAN 2018 baseline").click();
  for (const [name, method] of [["Seamline", "seamline"], ["PAN 2018 baseline", "baseline"]]) {
    command("attribute", "-i", folder, "-o", test.info().outputPath(method), "--method", method);
    await expect.poll(() => measures(page, name)).toEqual(official(folder, test.info().outputPath(method)));
  }
  const zip = await download(page, button(page, "Download the run").first());
  expect(official(folder, zip.path)).toEqual(await measures(page, "Seamline"));
  await expect(page.getByRole("row", { name: "Custódio and Paraboni 0.744 0.668" })).toBeVisible();
});
