// Finding the browsers, and using the page as a person does. The benchmark shares this with the tests.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The first of `names` on PATH. */
export function program(...names) {
  const paths = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  return paths.find(existsSync);
}

export const launchOptions = {
  executablePath: process.env.CHROMIUM ?? program("chromium", "chromium-browser", "google-chrome"),
  args: ["--disable-quic"],
};

export const firefoxOptions = {
  executablePath: process.env.FIREFOX ?? program("firefox", "firefox-esr"),
  // Offline, it calls none of its services, and still reaches this machine.
  extraPrefsFirefox: { "network.dns.disabled": true, "network.captive-portal-service.enabled": false, "network.connectivity-service.enabled": false },
};

/** A real drop of files and folders, as from a file manager. */
export async function drop(page, ...files) {
  await page.locator("header.top").waitFor();
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
  }
}

/** A real paste over whatever the box holds. */
export async function paste(page, text) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.getByRole("textbox", { name: "Document" }).focus();
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("ControlOrMeta+A");
  await page.keyboard.press("ControlOrMeta+V");
}

/** Makes the page believe that the machine has this many cores, or no relaxed SIMD. */
export function pretend(page, { cores, relaxed = true }) {
  return page.addInitScript(
    ({ cores, relaxed }) => {
      if (cores) Object.defineProperty(navigator, "hardwareConcurrency", { value: cores });
      if (!relaxed) WebAssembly.validate = () => false;
    },
    { cores, relaxed },
  );
}
