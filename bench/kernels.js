// A model against its peers in Chromium and in Firefox: kernels.js INPUTS encoder|language
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "../tests/browser/node_modules/@playwright/test/index.mjs";
import { firefoxOptions, launchOptions } from "../tests/browser/browser.js";
import { site } from "./site.js";

const [inputs, model] = process.argv.slice(2);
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

for (const open of [inChromium, inFirefox]) {
  const { promise: result, resolve: posted } = Promise.withResolvers();
  const server = await site(inputs, posted);
  const browser = await open(`${server.origin}/${model}.html`);
  const { peers, rows, error } = JSON.parse(await result);
  await browser.close();
  server.close();
  if (error) throw new Error(`${browser.name}: ${error}`);
  if (!allSums.size) console.log(`| One thread, tokens/s | Text | Seamline | ${peers.join(" | ")} | Ratio |\n|${"---|".repeat(4 + peers.length)}`);
  for (const { set, kernel, tokens, times, sum } of rows) {
    const speeds = times.map((time) => (1000 * tokens) / time);
    console.log(`| ${browser.name}, ${kernel} | ${set} | ${speeds.map(whole).join(" | ")} | ${(speeds[0] / Math.max(...speeds.slice(1))).toFixed(2)}x |`);
    allSums.add(`${set} ${sum}`);
  }
}
console.log(`\n${allSums.size === 2 ? "All of them give the same bits" : "THEIR OUTPUTS DIFFER"}.\n`);
