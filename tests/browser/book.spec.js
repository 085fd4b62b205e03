import { readFileSync } from "node:fs";
import { drop, paste } from "./browser.js";
import { answers, authors, button, command, demo, download, expect, path, saveData, test } from "./fixtures.js";

const KNOWN = { Diarist: ["allotment", "bicycle", "choir"], Essayist: ["clocks", "maps", "queues"], Reporter: ["ferry", "library", "market"] };

/** A chapter of about 2,500 words, from the sentences of one of the demo's authors. */
function chapter(heading, author) {
  const sentences = KNOWN[author].flatMap((title) => demo(`authors/${author}/${title}.txt`).trim().split(/(?<=\.)\s+/));
  let [state, text] = [heading.length, `# ${heading}`];
  const next = () => sentences[(state = (state * 48271) % 2147483647) % sentences.length];
  while (text.length < 14_000) text += `\n\n${[next(), next(), next(), next()].join(" ")}`;
  return text;
}

const BOOK = [chapter("One <img src=x>", "Diarist"), chapter("Two", "Essayist"), chapter("Three", "Reporter")].join("\n\n");
const figure = (page, name) => page.locator(`[data-figure=${name}]`);

test("a book has the command line's authors and figures, and a click leads to the passage", async ({ page, write }) => {
  const folder = write("book", { "book.txt": BOOK });
  const options = ["--profile", "prose-light", "--json", "--candidates", path("demo/authors"), "--figures", `${folder}/figures`];
  const expected = JSON.parse(command("detect", `${folder}/book.txt`, ...options));
  await saveData(page);
  await page.goto("./");
  await button(page, "Attribute").click();
  await drop(page, path("demo/authors"));
  await expect.poll(() => answers(page)).toHaveLength(3);
  await button(page, "Analyse").click();
  await paste(page, BOOK);
  await expect.poll(() => authors(page)).toEqual(expected["paragraph-authors"]);
  expect(expected.authors).toBe(3);
  await expect(page.locator("#paragraph-1")).toBeInViewport();
  await page.getByText("The whole text at a glance").click();

  for (const name of ["style-along-the-text", "rolling-attribution", "section-heat-map", "section-tree"]) {
    await expect(figure(page, name).locator("svg")).toContainText("One <img src=x>");
    for (const kind of ["SVG", "CSV"]) {
      const file = await download(page, figure(page, name).getByRole("button", { name: kind }));
      expect(file.text, file.name).toBe(readFileSync(`${folder}/figures/${file.name}`, "utf8"));
    }
  }
  await expect(page.locator(".book > :last-child")).toContainText("Compare the sections");
  await expect(page.locator(".book img")).toHaveCount(0);

  const heading = (name) => page.locator(`#paragraph-${expected.paragraphs.findIndex(({ text }) => text === `# ${name}`) + 1}`);
  await figure(page, "section-tree").getByText("Three").last().click();
  await expect(heading("Three")).toBeInViewport();
  await figure(page, "section-heat-map").locator("[data-item='1'] rect").click();
  await expect(heading("Two")).toBeInViewport();
  await page.getByLabel("Go to a section").selectOption("Three");
  await expect(heading("Three")).toBeInViewport();
});

test("the language model reads only a part of a long text, as on the command line", async ({ page, write }) => {
  const expected = JSON.parse(command("detect", `${write("book", { "book.txt": BOOK })}/book.txt`, "--json"));
  await page.goto("./");
  await paste(page, BOOK);
  const words = expected["long-text"]["words-read-closely"].toLocaleString("en");
  await expect(page.getByText(`the language model read ${words} words`)).toBeAttached({ timeout: 100_000 });
  await expect.poll(() => authors(page)).toEqual(expected["paragraph-authors"]);
});
