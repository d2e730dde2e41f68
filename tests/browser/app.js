// The browser build, used through real clicks, keys and touches.

import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { after, test } from "node:test";
import { deflateSync } from "node:zlib";
import { address, closeAll, isFirefox, newUser, scratch, until } from "./driver.js";

after(closeAll);

const data = (name) => readFile(new URL(`../data/${name}`, import.meta.url), "utf8");
const packed = (script) => deflateSync(script).toString("base64url");
const PHONE = { width: 390, height: 760, hasTouch: true, isMobile: true };
const BAGS = "LOTSIJZ ZSLOJTI OJZLIST JTIOZLS TSOZJLI SLJTOZI ".repeat(2);

test("the page is painted", async (t) => {
  const tab = await (await newUser(t))("", { paints: true });
  await tab.find(/^Machine/);
  const { length } = await tab.page.screenshot();
  assert.ok(length > 40_000, `a picture of only ${length} bytes has next to nothing in it`);
});

test("a link opens on its rule and seed, with the pieces of the desktop", async (t) => {
  const tab = await (await newUser(t))("view=audit");
  const pinned = (await data("pinned-seeds.txt")).trim().split("\n");
  for (const [rule, pieces] of pinned.map((line) => line.split(" ")).filter((_, place) => place % 4 === 0)) {
    await tab.page.goto(`${address}#randomizer=${rule}&seed=2026`);
    await tab.hasLink(/^#view=playground/);
    await tab.press("Enter");
    await tab.find(new RegExp(`^Pieces: ${pieces[0]} in play, then ${pieces.slice(1, 6)}`));
    await tab.press("Escape");
    await tab.click("Stop here");
  }
});

test("every view opens, the address follows, and Back returns", async (t) => {
  const tab = await (await newUser(t))("randomizer=tgm2&seed=7");
  const views = { Compare: "Export figures", Lessons: /^Lesson 1/, Audit: "Open…", Workshop: /^Script$/, Guess: /Uniform or bag/ };
  for (const [view, sign] of Object.entries(views)) {
    await tab.click(view);
    await tab.find(sign);
    await tab.hasLink(new RegExp(`^#view=${view.toLowerCase()}.*randomizer=tgm2&seed=7$`));
  }
  for (const sign of [views.Workshop, views.Audit, views.Lessons, views.Compare, /^Machine: .* of TGM ?2/]) {
    await tab.page.evaluate(() => history.back());
    await tab.find(sign);
  }
  await tab.page.evaluate(() => history.forward());
  await tab.find(views.Compare);
});

test("Back shows a draft as it is now, and is not lost on a busy page", async (t) => {
  const tab = await (await newUser(t))("randomizer=tgm2&seed=7");
  await tab.click("Workshop");
  await tab.write("Script", "// one");
  await tab.click("Audit");
  await tab.click("Workshop");
  await tab.write("Script", "// two");
  await tab.page.evaluate(() => history.go(-2));
  await tab.frames();
  await tab.find("Script", ({ value }) => value === "// two");
  await tab.page.evaluate(() => {
    // As a frame does on a busy page, if it comes between `popstate` and `hashchange`.
    addEventListener("popstate", () => history.replaceState(null, "", "#view=audit"), { once: true });
    history.back();
  });
  await tab.find(/^Machine: .* of TGM ?2/);
});

test("the top bar fits a small window", async (t) => {
  const tab = await (await newUser(t))("", { viewport: { width: 1024, height: 640 } });
  await tab.find("Copy link");
  const controls = (await tab.parts()).filter(({ y, isControl }) => y < 40 && isControl);
  assert.ok(Math.max(...controls.map(({ x }) => x)) < 1024 - 12);
});

test("Copy link gives the address, and a bad link a notice", async (t) => {
  const tab = await (await newUser(t))("randomizer=7+1&seed=7");
  await tab.click("Copy link");
  await tab.click("Audit");
  await tab.click("Sequence");
  await tab.press("Control", "v");
  await tab.find("Sequence", ({ value }) => value === `${address}#view=playground&randomizer=7+1&seed=7`);
  await tab.page.goto(`${address}#randomizer=tmg2`);
  await tab.find(/This link was not opened.*did you mean tgm2/);
  await tab.hasLink(/^#randomizer=tmg2$/);
});

test("a download has the exact figures", async (t) => {
  const tab = await (await newUser(t))("compare=nes&compare=tgm2&compare=7-bag");
  await tab.click("Export figures");
  const [names, ...rows] = (await tab.downloaded("nextpiece-figures.csv")).trim().split(/\r?\n/).map((row) => row.split(","));
  const independent = JSON.parse(await data("independent-figures.json"));
  assert.deepEqual(rows.map(([name]) => name), ["nes", "tgm2", "7-bag"]);
  for (const row of rows) {
    const expected = independent.find(({ randomizer }) => randomizer === row[0]);
    for (const figure of ["repeat", "entropy", "best_guess"]) {
      assert.ok(Math.abs(row[names.indexOf(figure)] - expected[figure]) < 1e-6, `${row[0]}: ${figure}`);
    }
  }
});

test("a game is played by keys, and pauses behind another tab", async (t) => {
  const open = await newUser(t);
  const tab = await open("randomizer=7-bag&seed=7");
  await tab.find(/^Machine/);
  await tab.press("Enter");
  await tab.press(" ");
  await tab.find(/^Field: stack [1-4] rows? high/);
  await (await open("view=audit")).page.close();
  await tab.page.bringToFront();
  await tab.click(/^Resume/);
  await until("the end of the game", async () => {
    await tab.press(" ");
    return tab.shows(/^Same seed again/);
  });
  assert.equal(await tab.page.evaluate(() => scrollY), 0);
});

async function finishLesson(tab) {
  await tab.click(/^Lesson 1/);
  const WAY_ON = /^(Run it|Skip ahead|Show me|Next step|Recap)$/;
  for (let clicks = 0; clicks < 40 && !(await tab.shows(/^Recap:/)); clicks++) await tab.click(WAY_ON);
  await tab.click("All lessons");
  await tab.find(/Done$/);
}

test("a finished lesson and a setting last through a reload", async (t) => {
  const tab = await (await newUser(t))("view=lessons");
  await finishLesson(tab);
  await tab.click("Settings");
  await tab.click("Reduced motion");
  await tab.page.reload();
  await tab.find(/Done$/);
  await tab.click("Settings");
  await tab.find("Reduced motion", ({ isOn }) => isOn);
});

test("every lesson reaches its answers and its recap", async (t) => {
  const tab = await (await newUser(t))("lesson=random");
  await tab.find("Run it");
  for (let presses = 0; presses < 200 && !(await tab.shows(/^Finish$/)); presses++) {
    if (await tab.shows(/^Run it$/)) {
      await tab.press("a");
      await tab.press("PageDown");
      if (await tab.shows(/^(Skip ahead|Show me)$/)) await tab.press("PageDown");
      await tab.find(/^(You were right|Not so)/);
    }
    await tab.press("PageDown");
  }
  await tab.find(/^Recap: .*Write your own/);
});

test("workers prove the strategy, design a rule and judge a guess", async (t) => {
  const tab = await (await newUser(t))("view=forever");
  await tab.click("Try every order of every bag");
  await tab.find(/The stack never passes row/);
  await tab.page.goto(`${address}#randomizer=7-bag&seed=7`);
  await tab.click("Beat this rule");
  await tab.find(/2\.389 bits/);
  await tab.click("+10,000");
  await tab.find(/^10,0\d\d dealt/);
  await tab.page.goto(`${address}#guess=1`);
  await tab.click("+28");
  await tab.click("Guess Uniform");
  await tab.find(/Ideal observer: [\d.]+ of 1/);
});

test("files come by picker, drop and paste", async (t) => {
  const tab = await (await newUser(t))("view=audit");
  await writeFile(join(scratch, "bags.txt"), BAGS);
  const [chooser] = await Promise.all([tab.page.waitForFileChooser(), tab.click("Open…")]);
  await chooser.accept([join(scratch, "bags.txt")]);
  await tab.find(/84 pieces/);
  const hand = (way, name, text) => {
    const files = new DataTransfer();
    files.items.add(new File([text], name));
    const event = way === "drop" ? new DragEvent(way, { bubbles: true }) : new ClipboardEvent(way, { bubbles: true });
    Object.defineProperty(event, way === "drop" ? "dataTransfer" : "clipboardData", { value: files });
    document.querySelector("canvas").dispatchEvent(event);
  };
  await tab.page.evaluate(hand, "paste", "more.txt", BAGS + BAGS);
  await tab.find(/168 pieces/);
  await tab.page.evaluate(hand, "drop", "mine.js", "function deal() { return PIECES[roll(7)]; }");
  await tab.find("mine.js");
  await tab.find(/Its figures are exact/);
});

test("a runaway script is stopped, and the page goes on", async (t) => {
  const tab = await (await newUser(t))("view=audit");
  const runaways = [
    ["function deal() { for (;;); }", /ran too long/],
    ["function deal() { const a = Array(1e6).fill(0).map((_, i) => i); for (;;) a.sort(); }", /ran too long/],
    ["function deal() { const a = []; for (;;) a.push([a.length]); }", /memory|ran too long/],
    ["function deal() { return deal() + 1; }", /calls itself/],
  ];
  for (const [script, fault] of runaways) {
    await tab.page.goto(`${address}#edit=runaway.js&script=${packed(script)}`);
    await tab.find("Script", ({ value }) => value === script);
    const start = Date.now();
    await tab.find(fault);
    t.diagnostic(`stopped in ${Date.now() - start} ms: ${script}`);
  }
  await tab.page.goto(`${address}#randomizer=t.js&script=${packed('function deal() { return "T"; }')}`);
  await tab.find(/^Pieces: T in play, then TTT/);
});

test("two tabs and a link lose no draft", async (t) => {
  const open = await newUser(t);
  const first = await open("view=workshop");
  await first.write("Script", "// first");
  const second = await open("view=workshop");
  await second.find("Script", ({ value }) => value === "// first");
  await second.write("Script", "// second");
  await first.page.close();
  await second.page.close();
  const third = await open(`edit=overdue.js&script=${packed("// linked")}`);
  await third.find("Script", ({ value }) => value === "// linked");
  await third.page.goto(address);
  await third.find("Script", ({ value }) => value === "// second");
  await third.click(/^recovered\.js/);
  await third.find("Script", ({ value }) => value === "// first");
});

test("storage that is full or refused is reported, and the app goes on", async (t) => {
  const open = await newUser(t);
  const refuse = () => Object.defineProperty(window, "localStorage", { get: () => { throw new DOMException("", "SecurityError"); } });
  const refused = await open("", { before: refuse });
  await refused.find(/refuses storage/);
  await refused.page.close();
  const fill = () => {
    for (let size = 1 << 22, key = 0; size; key++) {
      try { localStorage.setItem(key, "x".repeat(size)); } catch { size >>= 1; }
    }
  };
  const full = await open("", { before: fill });
  await full.click("Compare");
  await full.find(/not being saved.*it is full/);
  await full.find("Export figures");
});

test("without WebGL there is a plain message", async (t) => {
  const before = () => (HTMLCanvasElement.prototype.getContext = () => null);
  const { page } = await (await newUser(t))("", { before });
  await until("the message", () => page.evaluate(() => document.body.innerText.includes("draws with WebGL")));
});

test("on a phone, a game and a lesson work by touch", { skip: isFirefox }, async (t) => {
  const tab = await (await newUser(t))("randomizer=7-bag&seed=7", { viewport: PHONE });
  await tab.click("Play a game");
  await tab.click("Hold the piece");
  await tab.find(/^Hold: [IJLOSTZ]$/);
  await tab.click("Drop the piece");
  await tab.find(/^Field: stack [1-4] rows? high/);
  await tab.click("Lessons");
  await finishLesson(tab);
});
