import { drop, paste } from "./browser.js";
import { answers, button, command, demo, download, expect, measures, official, path, set, test } from "./fixtures.js";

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

test("the example gives ranked candidates, reasons, a trial and figures, as on the command line", async ({ page }) => {
  await button(page, "Try an example, written for the demo").click();
  await expect.poll(() => answers(page)).toEqual(ANSWERS);
  for (const { summary } of JSON.parse(command("attribute", "-i", path("demo/authors"), "--json")).texts) {
    await expect(page.getByText(summary)).toBeVisible();
  }
  await expect(page.getByText("Left out in turn, 9 of 9")).toBeVisible();
  await expect(page.getByRole("row", { name: "Reporter 1.000 1.000 1.000 0 0 3" })).toBeVisible();
  await expect(page.getByText(/Always naming Diarist would get 3 right. With their author taken out/)).toBeVisible();
  await expect(page.getByRole("img", { name: "A map of the texts" }).locator(".points .dot")).toHaveCount(12);
  await expect(page.getByRole("img", { name: "A tree of the texts" })).toContainText("Essayist: clocks");
  await button(page, "Show why").last().click();
  await expect(page.getByText(/^This is where the text differs most from/)).toBeVisible();
  await button(page, "Show why").last().click();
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

test("candidates are renamed and merged, and texts are previewed and moved", async ({ page }) => {
  const card = (name) => page.getByRole("group", { name, exact: true });
  const owners = page.locator(".owner strong");
  await drop(page, path("demo/authors"));
  await button(card("Essayist"), "Edit").click();
  await button(page, "Preview").first().click();
  await expect(page.locator(".listed .passage")).toContainText(demo("authors/Essayist/clocks.txt").slice(0, 40));
  await page.getByLabel(/^Name/).fill("Ms Ames");
  await page.keyboard.press("Enter");
  await expect.poll(() => answers(page)).toEqual(["Ms Ames", "Diarist", "None of these"]);

  await page.getByRole("checkbox", { name: /maps.txt/ }).check();
  await page.getByLabel("Move to").selectOption("Unknown texts");
  await expect(page.getByRole("heading", { name: "3 candidates, 4 unknown texts" })).toBeVisible();
  await page.getByLabel(/^Name/).fill("reporter");
  await page.keyboard.press("Enter");
  await expect(owners).toHaveText(["Diarist", "Reporter", "Unknown texts"]);
  await expect(page.getByText("Merged Ms Ames with Reporter.")).toBeVisible();
  await button(page, "Undo").click();
  await expect(owners).toHaveText(["Diarist", "Ms Ames", "Reporter", "Unknown texts"]);
});

test("one file is split at its headings, and many answers make a table with downloads", async ({ page, write }) => {
  const works = [
    ...Object.entries(known((author, title) => `${author} ${title}`)).map(([name, text], i) => [i % 3 ? name.split(" ")[0] : "Anonymous", text]),
    ["Anonymous", demo("authors/unknown/third.txt")],
  ];
  const volume = works.map(([author, text], i) => `PAPER No. ${i + 1}\n\nBy ${author}\n\n${text}`).join("\n\n");
  await drop(page, `${write("one", { "volume.txt": volume })}/volume.txt`);
  await button(page, "Edit").click();
  await button(page, "Split at headings").click();
  await expect(page.getByRole("heading", { name: "3 candidates, 4 unknown texts" })).toBeVisible();
  await button(page, "Answer").click();
  await expect.poll(() => answers(page)).toEqual(["Diarist", "Essayist", "None of these", "Reporter"]);
  await button(page, "volume.txt/PAPER No. 7").click();
  await expect(page.getByText(/^Reporter is the most likely author/)).toBeVisible();

  expect((await download(page, button(page, "Answers as CSV"))).text).toMatch(/PAPER No. 7,\d+,Reporter,Reporter,/);
  expect((await download(page, button(page, "Distances as CSV"))).text.trim().split("\n")).toHaveLength(11);
  expect((await download(page, button(page, "SVG").first())).text).toMatch(/^<svg .*Unknown: 7</);
  expect((await download(page, button(page, "Download the report"))).text).toMatch(/How far to trust it.*<svg/s);
});

test("thirty candidates leave the answers on the screen", async ({ page, write }) => {
  const sentences = Object.values(known((author, title) => author + title)).flatMap((text) => text.split(/(?<=\.)\s+/));
  const text = (i) => sentences.slice(4 * i, 4 * i + 4).join(" ");
  await drop(page, write("many", Object.fromEntries(Array.from({ length: 34 }, (_, i) => [`${i < 30 ? `Writer ${i}` : "unknown"}/${i}.txt`, text(i)]))));
  await page.setViewportSize({ width: 1280, height: 900 });
  await expect(page.getByRole("heading", { name: "Answers" })).toBeInViewport();
});

test("a single candidate is checked, with the error rates", async ({ page }) => {
  await drop(page, path("demo/authors/Essayist"));
  await page.getByRole("group", { name: "Unknown texts" }).getByLabel("Add files").setInputFiles(path("demo/authors/unknown/second.txt"));
  await expect(page.getByText(/Inconsistent with Essayist. In tests, .* \d+% of a writer’s own texts/)).toBeVisible();
});

test("Analyse puts a name to each voice", async ({ page }) => {
  await drop(page, path("demo/authors"));
  await expect.poll(() => answers(page)).toEqual(ANSWERS);
  await button(page, "Analyse").click();
  await paste(page, UNKNOWN.slice(0, 2).map((name) => demo(`authors/unknown/${name}.txt`)).join("\n"));
  await set(page, "Number of authors", "2");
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
