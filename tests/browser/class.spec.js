// A class in one drop: its table, its facts, and the way into each essay and back.
import { readFileSync } from "node:fs";
import { drop } from "./browser.js";
import { authors, button, command, demo, download, expect, menu, path, save, saveData, set, test } from "./fixtures.js";

const names = (page) => page.getByRole("region", { name: "Verdicts" }).getByRole("rowheader");
const row = (page, name) => page.getByRole("row").filter({ has: page.getByRole("rowheader", { name }) });
const done = (page) => button(page, "Download the table").waitFor();
const essay = (letter) => demo(`class/Student ${letter}.txt`);

test.beforeEach(async ({ page }) => {
  await saveData(page);
  await page.goto("./");
});

test("one drop gives one table, by evidence, and it is the command line's", async ({ page }) => {
  await drop(page, path("demo/class"));
  await done(page);
  expect((await names(page).allTextContents()).slice(0, 3).sort()).toEqual(["Student B.txt", "Student C.txt", "Student D.txt"]);
  await expect(names(page)).toHaveCount(5);
  await expect(row(page, "Student B")).toContainText(/Several authors.*Compared with class\/earlier\/Student B\/Learning to swim.txt/);
  await expect(row(page, "Student A")).toContainText(/None to compare.*Only quoted or common/);

  await row(page, "Student C").getByRole("button", { name: /words shared with Student D.txt/ }).click();
  const passages = page.getByRole("group", { name: "Shared passages" });
  await expect(passages.locator(".heading")).toHaveText([/^Not in quotation marks/, /^Not in quotation marks/, /^The prompt’s own words/]);
  const [own, other] = await Promise.all([0, 1].map((side) => passages.locator("blockquote").nth(side).boundingBox()));
  expect([other.y, other.x > own.x + own.width]).toEqual([own.y, true]);

  const table = test.info().outputPath("table.csv");
  command("detect", path("demo/class"), "--profile", "prose-light", "--csv", table);
  expect((await download(page, button(page, "Download the table"))).text).toBe(readFileSync(table, "utf8").replaceAll(`${path("demo")}/`, ""));
});

test("every row is in view, unread files first, with what each file says of itself", async ({ page, write }) => {
  const essays = Array.from({ length: 28 }, (_, i) => [`${i}.txt`, `This is note number ${i}.`]);
  const rtf = `{\\rtf1{\\info{\\author Writer}{\\operator Typist}}${essay("E").replaceAll("\n\n", "\\par ")}}`;
  await drop(page, write("class", { ...Object.fromEntries(essays), "y.rtf": rtf, "z.docx": "PK\x03\x04" }));
  await done(page);
  await expect(names(page)).toHaveCount(30);
  await expect(names(page).first()).toHaveText("z.docx");
  await row(page, "y.rtf").getByText("By Writer, saved by Typist").click();
  await expect(row(page, "y.rtf").getByText("properties are often innocent")).toBeVisible();

  expect((await names(page).allTextContents()).slice(-20, -17)).toEqual(["8.txt", "9.txt", "10.txt"]);
  await button(page, "class/25.txt").scrollIntoViewIfNeeded();
  const place = await button(page, "class/25.txt").boundingBox();
  await button(page, "class/25.txt").click();
  await expect(page.getByRole("heading", { name: "25.txt" })).toBeInViewport();
  await page.goBack();
  await expect(button(page, "class/25.txt")).toBeFocused();
  expect(await button(page, "class/25.txt").boundingBox()).toEqual(place);
});

test("a row opens its analysis, with previous and next, and a setting there reruns nothing else", async ({ page }) => {
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    window.jobs = [];
    Worker.prototype.postMessage = function (message) {
      jobs.push(message.job);
      post.call(this, message);
    };
  });
  await button(page, "A class of essays").click();
  await done(page);
  await button(page, "By name").click();
  expect(await page.evaluate(() => jobs.splice(0))).toContain("Examine");
  await button(page, "demo-class/Student B.txt").click();
  await expect(page).toHaveURL(/#class\/2$/);
  await expect.poll(async () => Math.max(...(await authors(page)))).toBe(2);
  await button(page, "Next").click();
  await expect(page.getByRole("heading", { name: "Student C.txt" })).toBeVisible();
  expect((await save(page, "Report")).text).toMatch(/Shared passages.*Student D.txt, ¶3/s);
  await set(page, "Number of authors", "2");
  await expect.poll(async () => Math.max(...(await authors(page)))).toBe(2);
  await button(page, "Previous").click();
  await expect(page.locator("[data-verdict] .eyebrow")).toHaveText("Several authors");
  await button(page, "Back to the class").click();
  await done(page);
  await expect(row(page, "Student C")).toContainText("With settings of its own");
  expect((await page.evaluate(() => jobs)).filter((job) => ["Examine", "FindOverlaps", "Attribute"].includes(job))).toEqual([]);
});

test("earlier work and the prompt can be added later, and a new class can be undone", async ({ page, write }) => {
  await drop(page, write("class", { "Student A.txt": essay("A"), "Student B.txt": essay("B"), "Student C.txt": essay("C") }));
  await expect(row(page, "Student A")).toContainText("21 words shared with Student C.txt");
  await (await menu(page, "Add")).getByLabel("The prompt").fill(demo("class/prompt.txt"));
  await page.getByRole("heading", { name: "3 documents" }).click();
  await expect(row(page, "Student A")).toContainText("Only quoted or common");
  await drop(page, path("demo/class/earlier"));
  await expect(row(page, "Student B")).toContainText("Compared with earlier/Student B/");
  await expect(page.getByText("No single essay fits 1 file of earlier work: earlier/Student D/Homework.txt")).toBeVisible();
  await drop(page, path("demo/documents"));
  await button(page, "Undo").click();
  await expect(row(page, "Student B")).toContainText("Compared with earlier/Student B/");
});

test("a class with too much text is refused, and the one before it stays", async ({ page, write }) => {
  await drop(page, path("demo/class"));
  await done(page);
  const text = `${"word ".repeat(2000)}\n`.repeat(1700);
  await drop(page, write("large", { "a.txt": text, "b.txt": text, "c.txt": text }));
  await expect(page.getByRole("alert")).toContainText("more than 50 MB of text");
  await expect(names(page)).toHaveCount(5);
});
