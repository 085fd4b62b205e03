// Where things stand on the page, and how the user moves about it.
import { drop, paste } from "./browser.js";
import { authors, button, demo, expect, menu, saveData, test } from "./fixtures.js";

const ESSAY = demo("documents/borrowed-passage.txt");
const box = (page) => page.getByRole("textbox", { name: "Document" });
const analysed = (page) => expect.poll(() => authors(page)).toHaveLength(8);

test.beforeEach(async ({ page }) => {
  await saveData(page);
  await page.goto("./");
});

for (const [device, width, height] of [["laptop", 1280, 720], ["phone", 390, 664]]) {
  test(`on a ${device}, the verdict and the marked text are on the first screen, and evidence opens in view`, async ({ page }) => {
    await page.setViewportSize({ width, height });
    await paste(page, ESSAY);
    await analysed(page);
    await expect(page.getByRole("region", { name: "Verdict" })).toBeInViewport({ ratio: 1 });
    await expect(page.locator("#paragraph-2")).toBeInViewport({ ratio: 0.2 });
    await expect(page.getByText("A new subject alone")).toBeHidden();
    await page.getByText("How far to trust it").click();
    await expect(page.getByText("A new subject alone")).toBeVisible();
    await page.getByRole("button", { name: "Change of author" }).last().click();
    await expect(page.locator(".habits li").first()).toBeInViewport({ ratio: 1 });
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("button", { name: "Change of author" }).last()).toBeFocused();
  });
}

test("the box folds away after a paste, and unfolds to be edited", async ({ page }) => {
  const height = async () => (await box(page).boundingBox()).height;
  await paste(page, ESSAY);
  await analysed(page);
  expect(await height()).toBeLessThan(50);
  await box(page).click();
  await expect.poll(height).toBeGreaterThan(140);
  await button(page, "Done").click();
  await expect.poll(height).toBeLessThan(50);
  await box(page).press("x");
  await expect.poll(height).toBeGreaterThan(140);
});

test("each view has an address, and Back stays in the app", async ({ page }) => {
  const current = page.locator("[aria-current=page]");
  await paste(page, "Words of my own.");
  for (const view of ["Attribute", "Build"]) {
    await button(page, view).click();
    await expect(page).toHaveURL(new RegExp(`/where/#${view.toLowerCase()}$`));
  }
  await page.goBack();
  await expect(current).toHaveText("Attribute");
  await page.goBack();
  await expect(box(page)).toHaveValue("Words of my own.");
  await button(page, "Clear").click();
  await page.goto("./#class/7");
  await page.reload();
  await expect(current).toHaveText("Class");
  await expect(page).toHaveURL(/#class$/);
});

test("the focus never drops to the body", async ({ page }) => {
  const steps = ["An essay with a borrowed passage", "Set aside ¶3", "Clear", "A class of essays", "demo-class/Student C.txt", "Previous", "Back to the class", "Close", "Undo", "Analyse", "Three known authors", "Start over", "Dismiss"];
  for (const name of steps) {
    await button(page, name).press("Enter");
    await expect(page.getByRole("progressbar")).toHaveCount(0);
    expect(await page.evaluate(() => document.activeElement !== document.body && document.activeElement.checkVisibility()), name).toBe(true);
  }
});

test("nothing scrolls sideways on a phone, however long the names", async ({ page, write }) => {
  const long = "Unbroken".repeat(20);
  const fits = async (ready) => {
    await ready.waitFor();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  };
  await page.setViewportSize({ width: 390, height: 664 });
  const files = { [`${long}1/a.txt`]: `${ESSAY}\n${long}`, [`${long}2/a.txt`]: ESSAY, [`${long}.docx`]: "PK\x03\x04", [`earlier/${long}1/a.txt`]: ESSAY };
  const folder = write("class", { ...files, [`${long}.txt`]: ESSAY });
  await drop(page, folder);
  await page.getByRole("button", { name: "words shared" }).first().click();
  await fits(button(page, "Download the table"));
  await button(page, `class/${long}1/a.txt`).click();
  for (const fact of await page.locator(".fact summary").all()) await fact.click();
  await fits(await menu(page, "Download"));
  await drop(page, `${folder}/${long}.txt`);
  await fits(page.getByRole("heading", { name: long }));
  await drop(page, `${folder}/${long}.docx`);
  await fits(page.getByRole("alert"));
  await button(page, "Attribute").click();
  await drop(page, `${folder}/${long}1`, `${folder}/${long}2`, `${folder}/${long}.txt`);
  await fits(page.locator("[data-attributed]").first());
  await drop(page, write(long, { "solution-problem-1.json": demo("run/solution-problem-1.json"), "truth-problem-1.json": demo("dataset/truth-problem-1.json") }));
  await fits(page.locator("[data-measure]").first());
});
