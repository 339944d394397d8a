// Finds the browsers that the tests drive, and installs one when the machine has none.
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { type Browser, chromium } from "playwright-core";
import puppeteer, { type Browser as PuppeteerBrowser } from "puppeteer-core";
import { condaPrefix } from "../../scripts/toolchain.js";
import { fromDebian, onPath, run } from "./programs.js";

function fromPlaywright(): string {
  const manifest = createRequire(import.meta.url).resolve("playwright-core/package.json");
  run(process.execPath, join(dirname(manifest), "cli.js"), "install", "--no-shell", "chromium");
  return chromium.executablePath();
}

function chromiumPath(): string {
  const places = [
    ...onPath("chromium", "chromium-browser", "google-chrome", "google-chrome-stable"),
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    chromium.executablePath(),
  ];
  return (
    process.env.GRANULEARN_CHROMIUM ??
    places.find(existsSync) ??
    fromDebian("chromium") ??
    fromPlaywright()
  );
}

function firefoxPath(): string {
  const places = [
    ...onPath("firefox", "firefox-esr"),
    "/Applications/Firefox.app/Contents/MacOS/firefox",
  ];
  return (
    process.env.GRANULEARN_FIREFOX ??
    places.find(existsSync) ??
    fromDebian("firefox-esr") ??
    join(condaPrefix("firefox", ["firefox"]), "bin", "firefox")
  );
}

export function launchChromium(): Promise<Browser> {
  // Playwright itself turns off the sandbox, background networking, updates and sync.
  return chromium.launch({
    executablePath: chromiumPath(),
    args: ["--disable-gpu", "--disable-quic"],
  });
}

/** Playwright drives only its own patched Firefox; Puppeteer drives a stock one. */
export function launchFirefox(): Promise<PuppeteerBrowser> {
  return puppeteer.launch({ browser: "firefox", executablePath: firefoxPath(), timeout: 120_000 });
}
