// The encoder against onnxruntime-web in Chromium and in Firefox: encoder.js INPUTS
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "../tests/browser/node_modules/@playwright/test/index.mjs";
import { firefoxOptions, launchOptions } from "../tests/browser/browser.js";
import { site } from "./site.js";

const inputs = process.argv[2];
const firefox = firefoxOptions.executablePath;

// Each opens an address, and gives the browser's name and a way to close it.
async function inChromium(address) {
  const browser = await chromium.launch(launchOptions);
  await (await browser.newPage()).goto(address);
  return { name: `Chromium ${parseInt(browser.version())}`, close: () => browser.close() };
}

async function inFirefox(address) {
  const profile = mkdtempSync(join(tmpdir(), "seamline-"));
  writeFileSync(join(profile, "user.js"), Object.entries(firefoxOptions.extraPrefsFirefox).map(([key, value]) => `user_pref("${key}", ${value});\n`).join(""));
  const child = spawn(firefox, ["--headless", "--no-remote", "--profile", profile, address], { stdio: "ignore" });
  const close = async () => {
    child.kill();
    await once(child, "exit");
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  };
  return { name: execFileSync(firefox, ["--version"], { encoding: "utf8" }).match(/Firefox \d+/)[0], close };
}

const whole = (number) => Math.round(number).toLocaleString("en");
const allSums = new Set();

console.log("| Encoder, one thread | Paragraphs | Seamline, tokens/s | onnxruntime-web | Ratio |\n|---|---|---|---|---|");
for (const open of [inChromium, inFirefox]) {
  let posted;
  const result = new Promise((resolve) => (posted = resolve));
  const server = await site(inputs, posted);
  const browser = await open(`${server.origin}/encoder.html`);
  const { rows, sums, error } = JSON.parse(await result);
  await browser.close();
  server.close();
  if (error) throw new Error(`${browser.name}: ${error}`);
  for (const { set, kernel, ours, theirs } of rows) {
    console.log(`| ${browser.name}, ${kernel} | ${set} | ${whole(ours)} | ${whole(theirs)} | ${(ours / theirs).toFixed(2)}x |`);
  }
  sums.forEach((sum) => allSums.add(sum));
}
console.log(`\n${allSums.size === 2 ? "All of them give the same bits" : "THEIR OUTPUTS DIFFER"}.\n`);
