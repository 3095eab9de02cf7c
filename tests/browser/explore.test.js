// The Explore view: nothing is lost, nothing stale is offered, and all of it can be read on a phone.

import assert from "node:assert/strict";
import { COPYING, ODD_TAKE, PHONE, clipboard, enter, isInSight, onPage, piles, press, shows } from "./steps.js";

const UP_TO_K = "K = 3\n\ndef moves(n):\n    return range(max(n - K, 0), n)\n";
const RUNAWAY = "def moves(n):\n    while n >= 0:\n        n = n % 7\n    yield n\n";

/** @param {import("playwright-core").Page} page */
async function plotText(page) {
  await page.locator("#results:not(.stale) #plot[src]").waitFor();
  return decodeURIComponent(String(await page.locator("#plot").getAttribute("src")));
}

onPage("no rule from the gallery takes the place of the user's", { view: "explore" }, async (page) => {
  const [rule, menu] = [page.locator("#rule"), page.locator("#subject")];
  await rule.fill(`"""Mine."""\n${ODD_TAKE}`);
  await menu.selectOption("gallery/knight");
  await menu.selectOption("gallery/stones");
  await menu.selectOption({ label: "Your own rule" });
  assert.match(await rule.inputValue(), /Mine/);

  await menu.selectOption("gallery/knight");
  await rule.fill(`"""A second."""\n${ODD_TAKE}`);
  await page.goto(page.url().split("#")[0]);
  await press(page, "Explore");
  await menu.selectOption({ label: "Mine." });
  assert.equal(await rule.inputValue(), `"""Mine."""\n${ODD_TAKE}`);
  await menu.selectOption({ label: "A second." });
  await page.goBack();
  await page.waitForFunction(() => document.querySelector("textarea")?.value.includes("Mine"));
});

onPage("drafts of version 1 keep opening", {}, async (page) => {
  const stored = String.raw`[{"rule":"\"\"\"Old.\"\"\"\nK = 1\ndef moves(n): return []","set":"K=2"}]`;
  await page.evaluate((text) => localStorage.setItem("grundy/1/rule", text), stored);
  await shows(page, "#status", "Your move");
  await press(page, "Explore");
  await page.locator("#subject").selectOption({ label: "Old." });
  await shows(page, "#table-heading", "Table for K = 2");
});

onPage(
  "Copy gives the C++ of the constant that is typed, and a table names its constant",
  { view: "explore", rule: UP_TO_K, set: "K=4" },
  async (page) => {
    await page.locator(".copy").waitFor();
    await page.locator("#set").fill("K=6");
    assert.equal(await page.locator(".copy").isVisible(), false);
    await press(page, "Copy the C++");
    await shows(page, ".copy", "Copied");
    assert.match(await clipboard(page), /% 7|K = 6/);
    await enter(page, "#set", "K=2..5");
    await shows(page, "#table-heading", "Table for K = 2");
    await shows(page, "#formula .proof", "This is the one for K = 2.");
  },
  COPYING,
);

onPage("Play this game plays what the controls say", { view: "explore" }, async (page) => {
  await page.locator(".values").waitFor();
  await page.locator("#rule").fill("def moves(n):\n    return [n - k for k in (25, 30) if k <= n]\n");
  await page.locator("#explore-misere").check();
  await press(page, "Play this game");
  await shows(page, "#status", "Your move");
  assert.ok(await page.locator("#misere").isChecked());
  assert.equal(await page.locator(".spot:not(.idle)").count(), 2);

  await press(page, "Explore");
  await page.locator("#rule").fill("def moves(n):\n    return [n - 1000] if n >= 1000 else []\n");
  await press(page, "Play this game");
  await shows(page, "#board", "take 1000");
  assert.ok(Number((await piles(page))[0]) >= 1000);
});

onPage("a rule that runs says so, and can be stopped", { view: "explore", rule: RUNAWAY }, async (page) => {
  await shows(page, "#running", "Running the rule");
  await press(page, "Stop");
  await shows(page, "#explore-problem", "Stopped.");
  assert.equal(await page.locator("#running").textContent(), "");
  await page.locator("#rule").fill(`${RUNAWAY}#`);
  assert.equal(await page.locator("#explore-problem").textContent(), "");
});

const MISERE_KAYLES = { view: "explore", subject: "kayles", exploreMisere: "1" };
onPage("a table that cannot finish shows the part that did", MISERE_KAYLES, async (page) => {
  await shows(page, "#unfinished", /stops at \d+: there was not enough (time|memory) to reach 99/);
  // Rows of 1 and 4 pins are lost under misère play (Sibert and Conway).
  const cells = page.locator(".values td");
  const lost = await cells.evaluateAll((all) => all.flatMap((cell, size) => (cell.matches(".lost") ? [size] : [])));
  assert.deepEqual(lost.slice(0, 2), [1, 4]);
});

const LOPSIDED = "def moves(a, b):\n    return [(a - 1, b)] if a else []\n";
onPage(
  "on a phone the plot is legible and lies like the table, whose headings stay",
  { view: "explore", rule: LOPSIDED, to: "40" },
  async (page) => {
    const svg = await plotText(page);
    const scale = Number((await page.locator("#plot").boundingBox())?.width) / Number(/width="(\d+)"/.exec(svg)?.[1]);
    const sizes = [...svg.matchAll(/font-size="([\d.]+)"/g)].map((match) => Number(match[1]));
    assert.ok(Math.min(...sizes) * scale >= 9, `${Math.min(...sizes)} at ${scale}`);
    assert.match(svg, /rotate[^>]*>first number/);

    await page.locator("#table .scroll").scrollIntoViewIfNeeded();
    await page.locator("#table .scroll").evaluate((frame) => frame.scrollTo(9999, 9999));
    assert.ok(await isInSight(page.locator(".values thead th").last()));
    assert.ok(await isInSight(page.locator(".values tbody th").last()));

    await page.locator("#rule").fill(`def moves(n):\n    yield m\n${"\n".repeat(60)}`);
    await page.evaluate(() => scrollTo(0, 200));
    await shows(page, "#explore-problem", "Line 2.");
    assert.ok(await isInSight(page.locator("#explore-problem .problem")));
  },
  PHONE,
);
