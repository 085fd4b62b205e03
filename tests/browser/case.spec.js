// The case file, and the report that a colleague can check.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { drop, paste } from "./browser.js";
import { answers, authors, button, demo, download, expect, menu, path, save, saveData, set, test } from "./fixtures.js";

const SAMPLE = path("tests/files/cases/version-1.seamline");
const table = (page) => page.getByRole("region", { name: "Verdicts" }).getByRole("table");

async function note(page, text) {
  await button(page, "Notes").click();
  await page.getByRole("textbox", { name: "Notes" }).fill(text);
}

test.beforeEach(async ({ page }) => {
  await saveData(page);
  await page.goto("./");
});

test("a case brings back texts, candidates, settings, choices, notes and results", async ({ page }) => {
  await button(page, "Three known authors").click();
  await page.getByLabel("“None of these” may be the answer").uncheck();
  await expect.poll(() => answers(page)).toHaveLength(3);
  await button(page, "Analyse").click();
  await drop(page, path("tests/files/essay.docx"));
  await set(page, "Sensitivity", { index: 0 });
  await expect(page.locator("[data-voice]")).toHaveCount(2);
  await button(page, "One voice").click();
  await button(page, "Author 1 Keep").click();
  const report = (await save(page, "Report")).text;

  await drop(page, path("demo/class"));
  await button(page, "Download the table").waitFor();
  await button(page, "class/Student B.txt").click();
  await button(page, "Set aside ¶3").click();
  await expect(page.locator("[data-stage=final] #paragraph-3")).toContainText("set aside by the user");
  await note(page, "Ask about ¶5 and ¶6.");
  await button(page, "Back to the class").click();
  await button(page, "Download the table").waitFor();
  const rows = await table(page).textContent();
  const file = await download(page, button(page, "Save case"));

  page.on("dialog", (dialog) => dialog.accept());
  await page.reload();
  await drop(page, file.path);
  await expect(table(page)).toHaveText(rows);
  await button(page, "class/Student B.txt").click();
  await expect(page.getByRole("region", { name: "Verdict", exact: true })).toContainText(/As saved. Analysed on 20.* by Seamline \d/);
  await button(page, "Notes").click();
  await expect(page.getByRole("textbox", { name: "Notes" })).toHaveValue("Ask about ¶5 and ¶6.");
  await button(page, "Analyse again").click();
  await expect(page.locator("[data-stage=final]")).not.toContainText("As saved");
  await expect(page.locator("#paragraph-3")).toContainText("set aside by the user");
  await button(page, "Analyse").click();
  await expect(page.getByRole("heading", { name: "essay.docx" })).toBeVisible();
  expect((await save(page, "Report")).text).toBe(report);
  await expect((await menu(page, "Settings")).getByLabel("Sensitivity")).toHaveValue(/^Cautious/);
  await button(page, "Attribute").click();
  await expect(page.getByLabel("“None of these” may be the answer")).not.toBeChecked();
});

test("the sample of version 1 shows its results with no model, and what it replaced can be brought back", async ({ page, context }) => {
  await context.route(/models\//, () => {});
  await page.reload();
  await paste(page, "A text that exists nowhere else.");
  await drop(page, SAMPLE);
  await button(page, "class/Student B.txt").click();
  await expect.poll(() => authors(page)).toEqual([1, 1, 1, 1, 2, 2, 1, 1]);
  await button(page, "Undo").click();
  await expect(page.getByRole("textbox", { name: "Document" })).toHaveValue("A text that exists nowhere else.");
});

test("a damaged case and a newer one are refused by name, and nothing is lost", async ({ page, write }) => {
  await paste(page, demo("documents/three-voices.txt"));
  await drop(page, `${write("bad", { "cut.seamline": readFileSync(SAMPLE).subarray(0, 5000) })}/cut.seamline`);
  await expect(page.getByRole("alert")).toContainText("cut.seamline: it is damaged");
  await drop(page, path("tests/files/cases/newer.seamline"));
  await expect(page.getByRole("alert")).toContainText("newer.seamline: it was saved by a newer Seamline");
  await button(page, "Dismiss").click();
  await expect(page.getByRole("textbox", { name: "Document" })).toHaveValue(demo("documents/three-voices.txt"));
});

test("the report has the date, the version, the file's hash, the charts, the notes and the attribution", async ({ page }) => {
  await button(page, "Three known authors").click();
  await expect.poll(() => answers(page)).toHaveLength(3);
  await button(page, "Analyse").click();
  await drop(page, path("tests/files/essay.odt"));
  await expect(page.locator("[data-voice]")).toHaveCount(2);
  await note(page, "<b>Seen</b> on Monday.");
  const { text } = await save(page, "Report");
  const hash = createHash("sha256").update(readFileSync(path("tests/files/essay.odt"))).digest("hex");
  const expected = [`Analysed on ${new Date().getUTCFullYear()}-`, "by Seamline 0.", hash, "<svg", "&lt;b&gt;Seen&lt;/b&gt; on Monday.", "Against the candidates", "LibreOffice"];
  expect(expected.filter((part) => !text.includes(part))).toEqual([]);
});
