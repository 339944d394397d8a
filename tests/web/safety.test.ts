import { csvFormatRows, csvParseRows } from "d3-dsv";
import { expect, onTestFinished, test } from "vitest";
import { file, fruit } from "./files.js";
import { servePage, visits } from "./visit.js";

const visit = visits();

const MARKUP = "<img src=x onerror=alert(1)>";
const TARGET = '"); throw 1; //</script>';
const LABELS: Record<string, string> = { plum: "=1+1", apple: "@SUM(A1)", melon: "<b>a</b>;=2+2" };
const hostile = file(
  "it's `odd`.csv",
  csvFormatRows([
    [MARKUP, "__proto__", "-cmd|x!A0", TARGET],
    ...fruit(120).map((row) => [row.width, row.weight, -row.shelf, LABELS[row.fruit]].map(String)),
  ]),
);

test("users' text stays text on screen, in downloads and in the code", async () => {
  const user = await visit();
  const { page } = user;
  await user.open(hostile);
  await user.see(MARKUP);
  await user.field("Type of __proto__").waitFor();
  await user.train();
  const labels = (await user.table("Confusion matrix")).map(([label]) => label);
  expect(labels.sort()).toEqual(Object.values(LABELS).sort());
  for (const view of ["Rules", "What matters", "Decision map"]) {
    await user.tab(view);
    await user.settled();
  }
  await user.plot("Decision map");
  const svg = (await user.download("Save SVG: Decision map")).buffer.toString();
  expect(svg).toContain("&lt;img src=x");
  expect(svg).not.toMatch(/<(img|b|script)\b/);

  const [header, ...rows] = csvParseRows(await user.score(hostile));
  expect(header?.slice(0, 3)).toEqual([MARKUP, "__proto__", "'-cmd|x!A0"]);
  for (const column of [3, 4]) {
    const cells = new Set(rows.map((row) => row[column]));
    expect(cells).toEqual(new Set(["'=1+1", "'@SUM(A1)", "<b>a</b>;'=2+2"]));
  }
  expect(rows.map((row) => Number(row[1]))).toEqual(fruit(120).map(({ weight }) => weight));
  expect(rows.every((row) => Number(row[2]) <= 0)).toBe(true);
  expect(await page.locator("main img, main b, main script").count()).toBe(0);

  const code = await page.locator("pre").innerText();
  expect(code).not.toContain("</script>");
  expect((await user.runCode())[1]).toContain("=1+1");
});

test("the page's own policy stops requests, inline scripts and eval on a plain host", async () => {
  const user = await visit({ strict: false });
  const elsewhere = await servePage();
  onTestFinished(() => elsewhere.close());
  const blocked = await user.page.evaluate(async (url) => {
    const directives: string[] = [];
    const all = new Promise<string[]>((resolve) => {
      addEventListener("securitypolicyviolation", ({ effectiveDirective }) => {
        if (directives.push(effectiveDirective) === 4) resolve(directives);
      });
    });
    await fetch(url).catch(() => {});
    new Image().src = url;
    document.head.append(Object.assign(document.createElement("script"), { text: "1" }));
    setTimeout("1");
    return all;
  }, elsewhere.url);
  expect(blocked.sort()).toEqual(["connect-src", "img-src", "script-src", "script-src-elem"]);
  await user.page.close();
  user.faults.length = 0;
});
