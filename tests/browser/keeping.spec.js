// What the user has typed, dropped or chosen is not lost by what they do next.
import { drop, paste } from "./browser.js";
import { answers, button, demo, expect, path, set, test } from "./fixtures.js";

const numbered = (folder, pattern, count = 8, into = "") =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [into + pattern.replace("#", i + 1), demo(`${folder}/${pattern.replace("#", (i % 8) + 1)}`)]));
const truth = (count, into) => numbered("dataset", "truth-problem-#.json", count, into);
const run = (count, into) => numbered("run", "solution-problem-#.json", count, into);
const ranked = (page) => page.getByRole("group", { name: "Leaderboard", exact: true }).getByRole("rowheader");
const owners = (page) => page.locator(".owner strong");
const asksBeforeLeaving = (page) => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));

test.beforeEach(({ page }) => page.goto("./"));

test("Attribute's paste box keeps its text, and the page asks before it is left", async ({ page }) => {
  await button(page, "Attribute").click();
  await page.getByLabel("Text to add").fill("Half a thought");
  await expect.poll(() => asksBeforeLeaving(page)).toBe(true);
  await button(page, "Try an example, written for the demo").click();
  await expect.poll(() => answers(page)).toHaveLength(3);
  await page.getByLabel("“None of these” may be the answer").uncheck();
  await expect(page.getByText("If one of the candidates wrote it")).toHaveCount(3);
  await expect(page.getByLabel("Text to add")).toHaveValue("Half a thought");
});

test("a double click removes one candidate, and Remove and Start over can be undone", async ({ page }) => {
  await button(page, "Three known authors").click();
  await button(page.getByRole("group", { name: "Diarist", exact: true }), "Remove").dblclick();
  await expect(owners(page)).toHaveText(["Essayist", "Reporter", "Unknown texts"]);
  await button(page, "Start over").click();
  await expect(owners(page)).toHaveCount(0);
  await button(page, "Undo").click();
  await button(page, "Undo").click();
  await expect(owners(page)).toHaveText(["Diarist", "Essayist", "Reporter", "Unknown texts"]);
});

test("Clear can be undone", async ({ page }) => {
  await paste(page, "A text that exists nowhere else.");
  await button(page, "Clear").click();
  await button(page, "Undo").click();
  await expect(page.getByRole("textbox", { name: "Document" })).toHaveValue("A text that exists nowhere else.");
});

test("a second text of the same name is kept, and the same one is kept once", async ({ page, write }) => {
  await button(page, "Attribute").click();
  for (const [folder, text] of [["a", "first"], ["b", "second"], ["c", "first"]]) {
    await drop(page, `${write(folder, { "letter.txt": demo(`authors/unknown/${text}.txt`) })}/letter.txt`);
  }
  await drop(page, path("demo/authors/unknown/third.txt"));
  await button(page.getByRole("group", { name: "Unknown texts" }), "Edit").click();
  await expect(page.locator(".listed .check")).toHaveText(["letter.txt", "letter.txt (2)", "third.txt"]);
});

test("runs of one name are both kept, renamed and removed, and the choices below stay", async ({ page, write }) => {
  await drop(page, write("set", truth()), write("a/output", run()));
  await page.getByLabel("Rank and test by").selectOption("Task 2: changes");
  await page.getByLabel("Show").selectOption("Any mistake");
  await drop(page, write("b/output", run()));
  await expect(ranked(page)).toHaveText(["output", "output (2)"]);
  await expect(page.getByLabel("Rank and test by")).toHaveValue("Task 2: changes");
  await expect(page.getByLabel("Show")).toHaveValue("Any mistake");
  await page.getByLabel("Name of output (2)").fill("Team B");
  await page.keyboard.press("Enter");
  await button(page, "Remove output").click();
  await expect(ranked(page)).toHaveText(["Team B"]);
});

test("a second truth leaves the texts and Seamline's run", async ({ page, write }) => {
  await drop(page, path("demo/dataset"));
  const card = page.locator("[data-run=Seamline]");
  await expect(card.locator("[data-measure]")).toHaveCount(3);
  await card.evaluate((element) => (element.dataset.seen = "yes"));
  await drop(page, write("dataset", truth()));
  await expect(page.getByRole("listitem").first()).toHaveText(/dataset \(2\)8 texts, 8 truth files/);
  await expect(card).toHaveAttribute("data-seen", "yes");
});

test("cancelling one baseline keeps the finished ones", async ({ page, write }) => {
  await drop(page, write("set", { ...numbered("dataset", "problem-#.txt", 1200), ...truth(1200) }));
  await button(page.locator(".status", { hasText: "Seamline’s run" }), "Cancel").click();
  await button(page, "Always a change").click();
  await expect(ranked(page)).toHaveText(["Always a change"]);
  // A baseline is quick, so its jobs are kept from the workers.
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message, ...rest) {
      if (message.job !== "RunBaseline") post.call(this, message, ...rest);
    };
  });
  await page.getByRole("group", { name: "Baselines" }).getByRole("button").last().click();
  await button(page.locator(".status", { hasText: "The baseline’s run" }), "Cancel").click();
  await expect(page.getByText("The baseline’s run was cancelled.")).toBeVisible();
  await expect(ranked(page)).toHaveText(["Always a change"]);
});

test("old scores cannot be downloaded while new ones are made, and go if that is cancelled", async ({ page, write }) => {
  await drop(page, write("all", { ...truth(1200, "set/"), ...run(1200, "a/"), ...run(1200, "b/") }));
  await page.getByLabel("Rounds").fill("100000");
  await page.keyboard.press("Enter");
  await expect(button(page.getByRole("group", { name: "Download Leaderboard" }), "CSV")).toBeDisabled();
  await button(page.locator(".status", { hasText: "Scoring" }), "Cancel").click();
  await expect(ranked(page)).toHaveCount(0);
});

test("after a failed drop the error is in view, and the last result is not", async ({ page, write }) => {
  await button(page, "An essay with a borrowed passage").click();
  await page.locator("[data-author]").last().scrollIntoViewIfNeeded();
  await drop(page, `${write("bad", { "empty.txt": "" })}/empty.txt`);
  await expect(page.getByRole("alert").filter({ hasText: "empty.txt" })).toBeInViewport();
  await expect(page.getByRole("region", { name: "Verdict" })).toBeHidden();
  await button(page, "Dismiss").click();
  await expect(page.getByRole("region", { name: "Verdict" })).toBeVisible();
});

test("a number of authors is for one document, and is not shown as a verdict", async ({ page }) => {
  await button(page, "A column by one writer").click();
  await set(page, "Number of authors", "2");
  const verdict = page.getByRole("region", { name: "Verdict" });
  await expect(verdict.locator(".eyebrow")).toHaveText("Divided as you asked");
  await expect(verdict).not.toHaveAttribute("data-verdict", "several-authors");
  await drop(page, path("demo/documents/three-voices.txt"));
  await expect(page.getByLabel("Number of authors")).toHaveValue("Unknown");
});

test("an analysis cannot be downloaded while a newer one is on its way", async ({ page }) => {
  await button(page, "A column by one writer").click();
  const downloads = page.getByRole("button", { name: /^(Report|JSON|CSV|Copy|Download solution)$/, includeHidden: true });
  await expect(downloads).toHaveCount(5);
  // The analysis waits for a pause in the typing.
  const typing = page.getByRole("textbox", { name: "Document" }).pressSequentially("one more thought", { delay: 150 });
  await expect(downloads).toHaveCount(0);
  await typing;
  await expect(downloads).toHaveCount(5);
});

test("every file of a folder has a row, and a table is taken as a corpus", async ({ page, write }) => {
  const record = (author, name) => JSON.stringify({ author, text: demo(`authors/${author}/${name}.txt`) });
  const corpus = [record("Diarist", "choir"), record("Essayist", "maps")].join("\n");
  const folder = write("class", { "a.txt": demo("documents/three-voices.txt"), "b.png": "PNG", "c.zip": "PK", "d.jsonl": corpus });
  await drop(page, folder);
  await expect(page.getByRole("row", { name: "class/b.png Not read: it is not of a kind" })).toBeVisible();
  await expect(page.getByRole("row", { name: "class/c.zip Not read: it cannot be unpacked" })).toBeVisible();
  await button(page, "Attribute").click();
  await drop(page, `${folder}/d.jsonl`);
  await expect(owners(page)).toHaveText(["Diarist", "Essayist", "Unknown texts"]);
});
