// The encoder against onnxruntime-web in Chromium and, if it is on PATH, in Firefox: encoder.js INPUTS
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "../tests/browser/node_modules/@playwright/test/index.mjs";
import { launchOptions, program } from "../tests/browser/browser.js";
import { site } from "./site.js";

const inputs = process.argv[2];
const firefox = program("firefox", "firefox-esr");

// Each opens an address, and gives the browser's name and a way to close it.
async function inChromium(address) {
  const browser = await chromium.launch(launchOptions);
  await (await browser.newPage()).goto(address);
  return { name: `Chromium ${parseInt(browser.version())}`, close: () => browser.close() };
}

async function inFirefox(address) {
  const profile = mkdtempSync(join(tmpdir(), "seamline-"));
  // Offline, it calls none of its services, and still reaches this machine.
  const preferences = { "network.dns.disabled": true, "network.captive-portal-service.enabled": false, "network.connectivity-service.enabled": false };
  writeFileSync(join(profile, "user.js"), Object.entries(preferences).map(([key, value]) => `user_pref("${key}", ${value});\n`).join(""));
  const child = spawn(firefox, ["--headless", "--no-remote", "--profile", profile, address], { stdio: "ignore" });
  const close = async () => {
    child.kill();
    await once(child, "exit");
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  };
  return { name: execFileSync(firefox, ["--version"], { encoding: "utf8" }).match(/Firefox \d+/)[0], close };
}

const native = JSON.parse(execFileSync("target/release/seamline", ["detect", join(inputs, "long.txt"), "--json"]));
const expected = [native.probability, ...native["change-probabilities"]].map(Math.fround);
const whole = (number) => Math.round(number).toLocaleString("en");
let gap = 0;

console.log("| Encoder, one thread | Paragraphs | Seamline, tokens/s | onnxruntime-web | Ratio |\n|---|---|---|---|---|");
for (const open of firefox ? [inChromium, inFirefox] : [inChromium]) {
  let posted;
  const result = new Promise((resolve) => (posted = resolve));
  const server = await site(inputs, posted);
  const browser = await open(`${server.origin}/encoder.html`);
  const { rows, probabilities, error } = JSON.parse(await result);
  await browser.close();
  server.close();
  if (error) throw new Error(`${browser.name}: ${error}`);
  for (const { set, kernel, ours, theirs } of rows) {
    console.log(`| ${browser.name}, ${kernel} | ${set} | ${whole(ours)} | ${whole(theirs)} | ${(ours / theirs).toFixed(2)}x |`);
  }
  gap = Math.max(gap, ...probabilities.flatMap((found) => found.map((p, i) => Math.abs(p - expected[i]))));
}
console.log(`\nThe largest difference from the command line's probabilities is ${gap}.${firefox ? "" : " Firefox was not found."}\n`);
