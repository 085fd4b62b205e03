import { pathToFileURL } from "node:url";
import { drop, paste, pretend } from "./browser.js";
import { LANGUAGE_MODEL, authors, button, command, demo, download, expect, hold, menu, path, save, set, test } from "./fixtures.js";

const ESSAY = "documents/borrowed-passage.txt";
const ESSAY_AUTHORS = [1, 1, 1, 1, 2, 2, 1, 1];

/** A text of `length` paragraphs, no two of which are the same. */
function diary(length) {
  const paragraphs = demo("documents/one-writer.txt").split("\n\n").slice(1);
  return Array.from({ length }, (_, i) => `${paragraphs[i % 6].trim()} That was day ${i}.`).join("\n\n");
}

for (const relaxed of [true, false]) {
  test(`the page and the command line agree to the last digit, ${relaxed ? "with" : "without"} relaxed SIMD`, async ({ page, context }) => {
    const workers = new Set();
    context.on("request", (request) => request.url().match(/detector.*wasm/)?.forEach((name) => workers.add(name)));
    await pretend(page, { relaxed });
    await page.goto("./");
    await drop(page, path("demo", ESSAY));
    await expect.poll(() => authors(page)).toEqual(ESSAY_AUTHORS);
    const { text } = await save(page, "JSON");
    expect(JSON.parse(text)).toEqual(JSON.parse(command("detect", path("demo", ESSAY), "--json")));
    expect([...workers]).toEqual([relaxed ? "detector-relaxed_bg.wasm" : "detector_bg.wasm"]);
  });
}

test.describe(() => {
  test.beforeEach(({ page }) => page.goto("./"));

  test("a paste gives a verdict, changes, a ribbon, a heat map and PAN's answers", async ({ page }) => {
    await paste(page, demo(ESSAY));
    await expect(page.getByRole("heading", { name: /work of 2 authors.*%/ })).toBeVisible();
    await expect(page.getByText("not proof of a second author")).toBeVisible();
    await expect(page.getByRole("button", { name: /^Change of author · .*%/ })).toHaveCount(2);
    await expect(page.getByRole("img", { name: /Heat map. Least alike/ })).toBeVisible();
    await button(page, "Author 2, paragraphs 5 to 6").press("Enter");
    await expect(page.locator("#paragraph-5")).toBeFocused();
    await expect(page.locator("#paragraph-5")).toBeInViewport();

    const solution = { "multi-author": 1, changes: [0, 0, 0, 1, 0, 1, 0], "paragraph-authors": ESSAY_AUTHORS };
    const file = await download(page, button(await menu(page, "Download"), "Download solution"));
    expect([file.name, JSON.parse(file.text)]).toEqual(["solution-problem-1.json", solution]);
    await button(page, "Copy").click();
    await expect(page.getByText("Copied.")).toBeVisible();
    expect(JSON.parse(await page.evaluate(() => navigator.clipboard.readText()))).toEqual(solution);
  });

  test("a change shows the habits behind it, highlights them and plots them", async ({ page }) => {
    await paste(page, demo(ESSAY));
    await page.getByRole("button", { name: "Change of author" }).first().click();
    const evidence = page.getByRole("group", { name: "What differs" });
    await expect(evidence).toContainText("subject");
    await expect(evidence.getByRole("listitem").first()).toHaveText(/words of 9 letters or more per 100 words.*1\.2 \(2 uses in 160 words\).*45\.1 \(37 uses/);
    await button(page, "words of 9 letters or more").click();
    await expect(page.locator("#paragraph-5 mark").first()).toHaveText("libraries");
    await expect(page.getByRole("img", { name: /^words of 9 letters or more per 100 words. ¶2: / })).toBeVisible();
    await button(page, "Author 2 2 paragraphs").click();
    await expect(evidence.getByText("The others", { exact: true })).toBeVisible();
  });

  test("an editor picks a voice, and gets what to change with sentences to look at", async ({ page }) => {
    await paste(page, demo(ESSAY));
    await expect.poll(() => authors(page)).toEqual(ESSAY_AUTHORS);
    await button(page, "One voice").click();
    await button(page, "Author 1 Keep").click();
    const first = page.getByRole("group", { name: "What differs" }).getByRole("listitem").first();
    await expect(first).toContainText("Fewer words of 9 letters or more");
    await first.getByRole("button", { name: /^¶6 Consequently/ }).click();
    await expect(page.locator("#paragraph-6 mark")).toHaveText(/^Consequently, .* participation.$/);
    expect((await save(page, "Report")).text).toContain("To make author 2 read like author 1");
  });

  test("typing is analysed after a pause, and the settings change the result", async ({ page }) => {
    await button(page, "A column by one writer").click();
    await expect(page.locator("[data-verdict=no-change-found]")).toBeVisible();
    await expect(page.getByRole("button", { name: "Possible change" }).first()).toBeVisible();
    await page.getByRole("textbox", { name: "Document" }).press("ControlOrMeta+End");
    await page.keyboard.type("\nThe end");
    await expect.poll(() => authors(page)).toEqual(Array(8).fill(1));
    await set(page, "Number of authors", "3");
    await expect.poll(async () => Math.max(...(await authors(page)))).toBe(3);
    const settings = await menu(page, "Settings");
    await expect(settings.getByLabel("Kind of text")).toBeHidden();
    await settings.getByText("Research").click();
    await settings.getByLabel("Kind of text").selectOption("Forum posts (PAN 2021)");
    await expect(page.locator("[data-verdict]")).toContainText("Profile: Forum posts");
    await paste(page, "Too short.");
    await expect(page.locator("[data-verdict=cant-tell]")).toContainText("too little text");
  });

  test("a wall of text goes to sentences, and the switch does the same for paragraphs", async ({ page }) => {
    const text = `${demo("authors/Diarist/choir.txt")}\n${demo("authors/Essayist/maps.txt")}`;
    await paste(page, text.replaceAll("\n\n", " "));
    await expect(button(await menu(page, "Settings"), "Sentences")).toHaveAttribute("aria-pressed", "true");
    await page.keyboard.press("Escape");
    await expect(page.locator('.sentence[data-author="2"]').first()).toHaveText(/^A map is valuable/);
    await page.locator(".block").getByRole("button", { name: "Change of author" }).click();
    await expect(page.getByRole("group", { name: "What differs" })).toContainText("contractions");
    expect(JSON.parse((await save(page, "JSON")).text).units).toBe("sentences");
    await paste(page, text);
    await expect.poll(() => authors(page)).toHaveLength(9);
    await set(page, "Compare", "Sentences");
    await expect(page.locator('.sentence[data-author="2"]').first()).toHaveText(/^A map is valuable/);
  });

  test("a paragraph can be set aside and brought back, and the verdict and the report say so", async ({ page }) => {
    await paste(page, demo(ESSAY));
    await expect.poll(() => authors(page)).toEqual(ESSAY_AUTHORS);
    for (const number of [5, 6]) {
      await button(page, `Set aside ¶${number}`).click();
      await expect(page.locator(`[data-stage=final] #paragraph-${number}`)).toContainText("set aside by the user");
    }
    await expect.poll(() => authors(page)).toEqual(Array(8).fill(1));
    await expect(page.locator("[data-verdict]")).toContainText(/Only \d+% of the text’s \d+ words were compared/);
    await button(page, "Compare ¶1").click();
    await expect(page.locator("[data-stage=final] #paragraph-1")).toContainText("heading, brought back by the user");
    const report = (await save(page, "Report")).text;
    expect([report.match(/set aside by the user/g).length, report.match(/brought back by the user/g).length]).toEqual([2, 1]);
    await button(page, "Compare ¶5").click();
    await expect(page.locator("[data-stage=final] #paragraph-5")).not.toContainText("by the user");
  });

  test("a worker that dies is replaced, its file is named, and the rest finishes", async ({ page, write }) => {
    // The worker that is sent the marked file throws instead of answering.
    await page.route(/tasks\.js/, async (route) => {
      const trap = `addEventListener("message", (event) => { if (event.data.body && new TextDecoder().decode(event.data.body).includes("fatal")) { event.stopImmediatePropagation(); throw new Error("out of memory"); } });`;
      await route.fulfill({ body: trap + (await (await route.fetch()).text()) });
    });
    await page.evaluate(() => addEventListener("error", (event) => event.preventDefault()));
    await drop(page, write("class", { "a.txt": "fatal", "b.txt": "fatal", "c.txt": demo(ESSAY), "d.txt": demo(ESSAY) }));
    await expect(page.getByRole("row", { name: /[ab].txt Not read: the worker that handled it stopped/ })).toHaveCount(2);
    await expect(page.getByRole("row", { name: /[cd].txt Several authors/ })).toHaveCount(2);
  });

  test("markup stays text, in the page and in the report", async ({ page, write }) => {
    const markup = "<img src=x onerror=alert(1)><script>alert(2)</script>";
    const folder = write("files", { "<b>&.txt": `${markup}\n\n${demo(ESSAY)}` });
    await drop(page, `${folder}/<b>&.txt`);
    await expect(page.locator("#paragraph-1")).toContainText(markup);
    const report = await save(page, "Report");
    await page.goto(pathToFileURL(report.path).href);
    await expect(page.getByRole("heading", { name: "<b>&.txt" })).toBeVisible();
    await expect(page.getByText(markup)).toBeVisible();
    await expect(page.getByText("the text may still have several authors")).toBeVisible();
    await expect(page.locator("img, script")).toHaveCount(0);
  });

  test("each format opens, and a bad file is named and loses nothing", async ({ page, write }) => {
    for (const name of ["essay.docx", "essay.odt", "essay.pdf", "essay.html"]) {
      await drop(page, path("tests/files", name));
      await expect(page.getByText(`Text read from ${name}`)).toBeVisible();
      await expect.poll(async () => Math.max(...(await authors(page)))).toBe(2);
    }
    const bad = write("bad", { "empty.txt": "", "endless.txt": "One more.\n\n".repeat(250_001) });
    for (const message of ["empty.txt: it has no text", "endless.txt: it has more than 250000 paragraphs"]) {
      await drop(page, `${bad}/${message.split(":")[0]}`);
      await expect(page.getByRole("alert")).toContainText(message);
      await expect(page.getByRole("textbox", { name: "Document" })).toHaveValue(/Why my town/);
    }
  });

  test("a folder of documents gives a table of verdicts", async ({ page, write }) => {
    const files = { "a.txt": demo(ESSAY), "deep/b.md": demo("documents/one-writer.txt"), "c.docx": "PK\x03\x04", ".DS_Store": "" };
    await drop(page, write("class", files));
    await expect(page.getByText(/1 flagged. If each of these 2 documents/)).toBeVisible();
    await expect(page.getByRole("row", { name: /a.txt Several authors/ })).toBeVisible();
    await expect(page.getByRole("row", { name: /c.docx Not read: it is damaged/ })).toBeVisible();
    expect((await download(page, button(page, "Download the table"))).text).toContain("class/deep/b.md,No change found");
    await button(page, "class/a.txt").click();
    await expect.poll(() => authors(page)).toEqual(ESSAY_AUTHORS);
  });

  test("a long text is drawn in stretches, each of them once", async ({ page }) => {
    await page.evaluate(() => new MutationObserver(() => (window.first ??= document.querySelector("#paragraph-1"))).observe(document.body, { subtree: true, childList: true }));
    await paste(page, diary(450));
    await expect(page.locator("[data-author]")).toHaveCount(450);
    expect(await page.evaluate(() => window.first.id)).toBe("paragraph-1");
  });

  test("a long analysis can be cancelled, and a second paste replaces it", async ({ page, context }) => {
    const release = await hold(context, LANGUAGE_MODEL);
    await paste(page, diary(3000));
    await button(page, "Cancel").click();
    await expect(page.getByText("The analysis was cancelled.")).toBeVisible();
    release();
    await button(page, "Start again").click();
    await paste(page, demo(ESSAY));
    await expect.poll(() => authors(page)).toEqual(ESSAY_AUTHORS);
  });
});
