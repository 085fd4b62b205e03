// As much of the WebDriver protocol as the WebKit tests need. Playwright cannot drive the system's WebKit.
import { spawn } from "node:child_process";
import { expect } from "@playwright/test";
import { program } from "./browser.js";

const ADDRESS = "http://127.0.0.1";

export const hasWebKit = Boolean(program("WebKitWebDriver") && program("xvfb-run"));

/** Starts WebKitGTK on a virtual screen, with its driver on `port`. */
export async function startWebKit(port) {
  const driver = spawn("xvfb-run", ["-a", "WebKitWebDriver", `--port=${port}`], { detached: true, stdio: "ignore" });
  const call = async (path, body, method = body ? "POST" : "GET") => {
    const { value } = await (await fetch(`${ADDRESS}:${port}/${path}`, { method, body: body && JSON.stringify(body) })).json();
    if (value?.error) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  };
  const stop = () => process.kill(-driver.pid);
  try {
    await expect(() => call("status")).toPass({ timeout: 30_000 });
    const session = `session/${(await call("session", { capabilities: { alwaysMatch: { timeouts: { implicit: 60_000 } } } })).sessionId}`;
    const find = async (value) => `${session}/element/${Object.values(await call(`${session}/element`, { using: "xpath", value }))[0]}`;
    const run = (script, ...args) => call(`${session}/execute/sync`, { script: `return (${script})(...arguments)`, args });
    return {
      goto: (url) => call(`${session}/url`, { url }),
      back: () => call(`${session}/back`, {}),
      click: async (xpath) => call(`${await find(xpath)}/click`, {}),
      type: async (xpath, text) => call(`${await find(xpath)}/value`, { text }),
      screenshot: async () => Buffer.from(await call(`${session}/screenshot`), "base64"),
      run,
      /** As in Playwright, so that the fixtures' readers work. */
      $$eval: (selector, read) => run(`(selector) => (${read})([...document.querySelectorAll(selector)])`, selector),
      close: () => call(session, undefined, "DELETE").finally(stop),
    };
  } catch (error) {
    stop();
    throw error;
  }
}
