import { defineConfig } from "@playwright/test";
import { launchOptions } from "./browser.js";
import { PREFIX } from "./server.js";

const PORT = 8471;

export default defineConfig({
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 45_000 },
  reporter: "list",
  use: { baseURL: `http://127.0.0.1:${PORT}${PREFIX}`, launchOptions, serviceWorkers: "block" },
  webServer: { command: `node server.js ${PORT}`, port: PORT },
});
