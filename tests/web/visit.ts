// Opens the built page as a visitor would, and watches for what must never happen.
import { execFileSync } from "node:child_process";
import { mkdir, mkdtemp, readFile, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Browser, BrowserContextOptions, Locator, Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, vi } from "vitest";
import { root } from "../../scripts/run.js";
import { CONTENT_SECURITY_POLICY } from "../../web/policy.js";
import { launchChromium } from "../support/browser.js";
import { type Site, serve } from "../support/serve.js";
import type { Upload } from "./files.js";

export const PATIENCE = { timeout: 60_000 };

/** From a sub-path. With `strict`, the policy is a header too, and so binds the workers. */
export function servePage(strict = true): Promise<Site> {
  const folder = fileURLToPath(new URL("../../web/dist", import.meta.url));
  const headers = strict ? { "Content-Security-Policy": CONTENT_SECURITY_POLICY } : undefined;
  return serve(folder, { base: "/some/where/", headers });
}

export class Visit {
  /** Errors in the console, dialogs, and requests to anywhere else. A test must end with none. */
  readonly faults: string[] = [];

  constructor(
    readonly page: Page,
    readonly site: Site,
  ) {
    page.on("pageerror", (error) => this.faults.push(String(error)));
    page.on("dialog", (dialog) => this.faults.push(`dialog: ${dialog.message()}`));
    page.on("console", (message) => {
      if (message.type() === "error") this.faults.push(message.text());
    });
    page.context().on("request", (request) => {
      const own = request.url().startsWith(site.url) || request.url().startsWith("blob:");
      if (!own || request.method() !== "GET") this.faults.push(`request: ${request.url()}`);
    });
  }

  press(name: string | RegExp): Promise<void> {
    return this.page.getByRole("button", { name, exact: true }).first().click();
  }

  tab(name: string): Promise<void> {
    return this.page.getByRole("tab", { name }).click();
  }

  unfold(summary: string): Promise<void> {
    return this.page.locator("summary", { hasText: summary }).click();
  }

  field(label: string): Locator {
    return this.page.getByLabel(label, { exact: true }).filter({ visible: true });
  }

  see(text: string | RegExp): Promise<void> {
    return this.page.getByText(text).filter({ visible: true }).first().waitFor();
  }

  choose(upload: Upload): Promise<void> {
    return this.page.locator("input[type=file]").first().setInputFiles(upload);
  }

  async open(upload: Upload): Promise<void> {
    await this.choose(upload);
    await this.page.getByRole("heading", { name: upload.name }).waitFor();
  }

  /** Pastes text, or drops it as a file. */
  send(kind: "paste" | "drop", text: string, on = this.page.locator("body")): Promise<void> {
    return on.evaluate(
      (target, [kind, text]) => {
        const transfer = new DataTransfer();
        if (kind === "paste") transfer.setData("text/plain", text);
        else transfer.items.add(new File([text], "dropped.csv"));
        const init = {
          bubbles: true,
          cancelable: true,
          clipboardData: transfer,
          dataTransfer: transfer,
        };
        target.dispatchEvent(new (kind === "paste" ? ClipboardEvent : DragEvent)(kind, init));
      },
      [kind, text] as const,
    );
  }

  /** Presses Train and returns the sentence that leads the result. */
  async train(run = 1): Promise<string> {
    await this.press("Train");
    const result = this.page.getByRole("region", { name: "Result" });
    await result.getByText(`Run ${run} ·`).waitFor();
    return result.getByRole("status").innerText();
  }

  /** The drawn plot with this title. */
  async plot(title: string): Promise<Locator> {
    const plot = this.page.getByRole("img", { name: title }).locator("svg");
    await plot.waitFor();
    return plot;
  }

  /** The text of each cell in a table's body. */
  async table(label: string): Promise<string[][]> {
    const rows = this.page.getByRole("region", { name: label }).locator("tbody tr");
    await rows.first().waitFor();
    return rows.evaluateAll((all) =>
      all.map((row) => [...row.children].map((cell) => cell.textContent)),
    );
  }

  /** Clicks where a mark is drawn, whatever lies over it. */
  async clickOn(mark: Locator): Promise<void> {
    // A chart that is drawn again meanwhile replaces the mark.
    const box = await vi.waitFor(async () => {
      await mark.scrollIntoViewIfNeeded();
      const found = await mark.boundingBox();
      if (!found) throw new Error("The mark is not drawn.");
      return found;
    }, PATIENCE);
    await this.page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
  }

  async download(button: string | RegExp): Promise<Upload> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    const buffer = await readFile(await download.path());
    return { name: download.suggestedFilename(), mimeType: "application/octet-stream", buffer };
  }

  /** Scores a file under Use, and returns the download's text. */
  async score(upload: Upload): Promise<string> {
    await this.tab("Use");
    await this.page.getByLabel("Choose a file to score").setInputFiles(upload);
    await this.see(new RegExp(`Scored .* of ${upload.name}`));
    return new TextDecoder().decode((await this.download("Download the predictions")).buffer);
  }

  /** Runs the code under Use beside the files that it offers, and returns what that logs. */
  async runCode() {
    await this.tab("Use");
    const folder = await mkdtemp(join(tmpdir(), "granulearn-code-"));
    onTestFinished(() => rm(folder, { recursive: true }));
    await mkdir(join(folder, "node_modules"));
    await symlink(root, join(folder, "node_modules", "granulearn"));
    const card = this.page
      .locator("section", { has: this.page.locator("pre") })
      .filter({ visible: true });
    await writeFile(join(folder, "run.mjs"), await card.locator("pre").innerText());
    for (const button of await card.getByRole("button", { name: /^Save / }).allInnerTexts()) {
      const { name, buffer } = await this.download(button);
      await writeFile(join(folder, name), buffer);
    }
    const asJson =
      "data:text/javascript,const { log } = console; console.log = (x) => log(JSON.stringify(x))";
    const output = execFileSync(process.execPath, ["--import", asJson, "run.mjs"], {
      cwd: folder,
      encoding: "utf8",
    });
    return output
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  }

  settled(): Promise<void> {
    const busy = this.page.locator("[aria-busy=true]").filter({ visible: true });
    return busy.first().waitFor({ state: "hidden" });
  }
}

/** Shares one Chromium among a file's tests, and gives each visit a fresh profile and server. */
export function visits() {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  return async (options: BrowserContextOptions & { strict?: boolean } = {}): Promise<Visit> => {
    const { strict, ...settings } = options;
    const site = await servePage(strict);
    const context = await browser.newContext({
      viewport: { width: 1280, height: 900 },
      ...settings,
    });
    context.setDefaultTimeout(PATIENCE.timeout);
    const visit = new Visit(await context.newPage(), site);
    onTestFinished(async () => {
      const faults = [...visit.faults];
      await context.close();
      await site.close();
      expect(faults).toEqual([]);
    });
    await visit.page.goto(site.url);
    return visit;
  };
}

export function numberIn(text: string | undefined, pattern = /(-?[\d,.]*\d)/): number {
  return Number(pattern.exec(text ?? "")?.[1]?.replaceAll(",", ""));
}
