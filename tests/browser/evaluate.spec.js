import { drop } from "./browser.js";
import { button, command, demo, download, expect, measures, official, path, test } from "./fixtures.js";

/** `count` files, named as the demo's in `folder` and repeating their contents. */
function repeated(count, folder, pattern, into = "") {
  const name = (number) => pattern.replace("#", number);
  return Object.fromEntries(Array.from({ length: count }, (_, i) => [into + name(i + 1), demo(`${folder}/${name((i % 8) + 1)}`)]));
}
const texts = (count, into) => repeated(count, "dataset", "problem-#.txt", into);
const truth = (count, into) => repeated(count, "dataset", "truth-problem-#.json", into);
const run = (count, into) => repeated(count, "run", "solution-problem-#.json", into);

test.beforeEach(({ page }) => page.goto("./"));

test("a dropped folder of 260 files is detected on and scored as on the command line", async ({ page, write }) => {
  const junk = { "__MACOSX/x/truth-problem-1.json": "", "set/validation/.DS_Store": "" };
  const folder = write("pan", { ...texts(3, "set/train/"), ...truth(3, "set/train/"), ...texts(130, "set/validation/"), ...truth(130, "set/validation/"), ...junk });
  await drop(page, folder);
  await expect(page.getByRole("listitem").first()).toHaveText(/pan\/set\/validation130 texts, 130 truth files/);
  const ours = test.info().outputPath("ours");
  command("detect", "-i", folder, "-o", ours);
  await expect.poll(() => measures(page, "Seamline")).toEqual(official(folder, ours));
  const zip = await download(page, button(page, "Download the run"));
  expect(official(folder, zip.path)).toEqual(official(folder, ours));
  expect((await download(page, button(page, "Download evaluation.txt"))).text).toMatch(/^measure\{\n {2}key: "task1_score"/);
  await expect(page.getByText("Published results")).toHaveCount(0);
});

test("a run waits for its truth, takes a corrected file, and needs no model", async ({ page, context, write }) => {
  await context.route(/models\//, () => {});
  await page.reload();
  const [runs, set] = [write("mine", run(8)), write("set", { ...texts(8), ...truth(8) })];
  await drop(page, runs);
  await expect(page.getByText("The run is kept.")).toBeVisible();
  await drop(page, set);
  await expect.poll(() => measures(page, "mine")).toEqual(official(set, runs));
  const before = official(set, runs);
  const corrected = write("corrected", { ...run(8), "solution-problem-2.json": demo("dataset/truth-problem-2.json") });
  await drop(page, `${corrected}/solution-problem-2.json`);
  await expect.poll(() => measures(page, "mine")).toEqual(official(set, corrected));
  await button(page, "Undo").click();
  await expect.poll(() => measures(page, "mine")).toEqual(before);
});

test("faults are listed by file, and a partial score is not shown as official", async ({ page, write }) => {
  const broken = { ...run(7, "broken/"), "broken/solution-problem-3.json": "{" };
  const twoTasks = Object.entries(run(8, "two/")).map(([name, text]) => [name, text.replace(/, "paragraph-authors.*\]/, "")]);
  const fromPan = Object.entries(truth(8)).map(([name, text]) => [name, text.replace("{", '{"site": "a.7z", "structure": [], ')]);
  await drop(page, write("all", { ...broken, ...Object.fromEntries([...twoTasks, ...fromPan]) }));
  await expect(page.getByRole("alert").first()).toContainText("solution-problem-8.json: it is missing");
  await expect(page.getByRole("alert").first()).toContainText("solution-problem-3.json: it is not valid JSON");
  await expect(page.getByText(/No official score. .* on 6 of 8 problems/)).toHaveCount(3);
  expect(await measures(page, "broken")).toEqual({});
  await expect(page.getByRole("alert").last()).toContainText("none of its files has “paragraph-authors”");
  expect(await measures(page, "two")).toEqual({});
  await expect(page.getByRole("group", { name: "Leaderboard", exact: true })).toContainText("(unofficial, 6 of 8 answered)");
  await expect(page.getByRole("row", { name: "Zhang et al. 0.753 0.751 0.501" })).toBeVisible();
  await expect(page.getByText("test-set figures")).toBeVisible();
});

test("the demo's zips can be dropped, and its documents sorted, filtered and opened", async ({ page }) => {
  await button(page, "Evaluate").click();
  const zips = [await download(page, button(page, "Download the demo dataset")), await download(page, button(page, "Download the demo run"))];
  await drop(page, ...zips.map((zip) => zip.path));
  await expect.poll(() => measures(page, "demo-run")).toEqual(official(path("demo/dataset"), path("demo/run")));
  await expect(page.locator("#documents").getByRole("columnheader", { name: "Seamline" })).toBeVisible();
  const names = page.locator("#documents").getByRole("rowheader");
  for (const first of ["problem-2", "problem-6"]) {
    await button(page, "Words").click();
    await expect(names.first()).toHaveText(first);
  }
  await page.getByLabel("Show").selectOption("Any mistake");
  await button(page, "one").click();
  await expect(names).toHaveText(["problem-2"]);
  await button(page, "problem-2").click();
  await expect(page.getByRole("dialog").getByRole("row").last()).toHaveText(/^Author 1Author 2changewrong.*If the problem persists/);
  await button(page, "Open in Analyse").click();
  await expect(page.getByRole("textbox", { name: "Document" })).toHaveValue(/^Wireless attenuation/);
});

test("a picked folder works, and one bad text loses nothing else", async ({ page, write }) => {
  await button(page, "Evaluate").click();
  await page.getByRole("region", { name: "Add files" }).getByLabel("Open a folder").setInputFiles(write("set", { ...texts(8), ...truth(8), "problem-5.txt": "\n" }));
  await expect(page.getByRole("alert")).toContainText("problem-5.txt could not be analysed: it has no text");
  await expect(page.getByText(/on 7 of 8 problems/)).toHaveCount(3);
});

test("detection shows the time left, and can be cancelled", async ({ page, write }) => {
  const long = Object.entries(texts(1500)).map(([name, text]) => [name, text.repeat(4)]);
  await drop(page, write("big", Object.fromEntries(long)));
  // On a slow machine, reading the texts shows the time left too.
  const run = page.locator(".status", { hasText: "Seamline’s run" });
  await expect(run.getByText(/%, about .* left/)).toBeVisible();
  await button(run, "Cancel").click();
  await expect(page.getByText("Seamline’s run was cancelled.")).toBeVisible();
});
