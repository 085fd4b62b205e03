import { defineConfig } from "@playwright/test";
import { firefoxOptions, launchOptions } from "./browser.js";
import { PREFIX } from "./server.js";

const PORT = 8471;

export default defineConfig({
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 45_000 },
  reporter: "list",
  use: { baseURL: `http://127.0.0.1:${PORT}${PREFIX}` },
  projects: [
    { name: "chromium", testIgnore: "firefox.spec.js", use: { launchOptions, serviceWorkers: "block" } },
    // This channel drives an ordinary Firefox, and needs no build of Playwright's own.
    { name: "firefox", testMatch: "firefox.spec.js", use: { browserName: "firefox", channel: "moz-firefox", launchOptions: firefoxOptions } },
  ],
  webServer: { command: `node server.js ${PORT}`, port: PORT },
});
