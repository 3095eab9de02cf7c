// The page in headless Chromium: whole games, and the way from a rule to its formula.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { COPYING, ODD_TAKE, ask, choose, onPage, piles, played, sample, shows, stone, xorRow } from "./steps.js";
import { GRUNDY } from "./support.js";

onPage("it opens on Nim, which Bouton's strategy wins to the end", {}, async (page) => {
  await shows(page, "#status", "With best play you win");
  assert.equal(await xorRow(page), "001");
  for (let moves = 2; ; moves += 2) {
    const sizes = (await piles(page)).map(Number);
    const xor = sizes.reduce((total, size) => total ^ size);
    const pile = sizes.findIndex((size) => (size ^ xor) < size);
    await stone(page, pile + 1, (sizes[pile] ^ xor) + 1).click();
    if (sizes.filter(Boolean).length === 1) break;
    await played(page, moves);
  }
  await shows(page, "#status", "You win!");
  assert.equal(await page.locator(".spot").count(), 0);
});

onPage("a mistake is named and punished, and can be undone", { position: "1 2" }, async (page) => {
  await stone(page, 1, 1).click();
  await shows(page, "#status", "The engine wins.");
  await shows(page, "#advice", "This would have won. Pile 2: take 1, leaving 1");
  await page.getByRole("button", { name: "Undo" }).click();
  await shows(page, "#status", "Your move");
  assert.deepEqual(await piles(page), ["1", "2"]);
});

onPage("editing a pile flips the winner", {}, async (page) => {
  await page.getByRole("button", { name: "Pile 3: One fewer" }).click();
  await shows(page, "#status", "With best play the engine wins");
  assert.equal(await xorRow(page), "000");
  await page.getByRole("textbox", { name: "Pile 1" }).fill("8");
  await page.keyboard.press("Enter");
  await shows(page, "#status", "With best play you win");
  assert.equal(await xorRow(page), "1011");
});

onPage("a link brings back a game in progress", { game: "kayles", position: "7", first: "both" }, async (page) => {
  await stone(page, 1, 4).click();
  await page.getByRole("button", { name: "take 1, leaving 3 + 3" }).click();
  await played(page, 1);
  const other = await page.context().newPage();
  await other.goto(page.url());
  await shows(other, "#status", "Player 2 to move");
  assert.deepEqual(await piles(other), ["3", "3"]);
});

onPage("the keyboard alone plays a game", { position: "1 3", first: "both" }, async (page) => {
  await shows(page, "#status", "Player 1 to move");
  await page.getByRole("button", { name: "Pile 2: One more" }).focus();
  const turns = [["Tab", "ArrowLeft", "Enter"], ["Space"], ["Enter"]];
  for (const [index, keys] of turns.entries()) {
    for (const key of keys) await page.keyboard.press(key);
    await played(page, index + 1);
  }
  await shows(page, "#status", "Player 1 wins!");
});

onPage("numbers beyond 2^53 stay exact", { position: "9007199254740993 100000000000000000000001" }, async (page) => {
  await shows(page, ".xor tfoot", String(9007199254740993n ^ 100000000000000000000001n));
  await page.getByRole("button", { name: "Pile 1: One more" }).click();
  await shows(page, ".xor", "9007199254740994");
  await page.getByRole("textbox", { name: "Type a move" }).fill("pile 2 to 9007199254740995");
  await page.keyboard.press("Enter");
  await played(page, 2);
  assert.deepEqual(await piles(page), ["9007199254740994", "9007199254740994"]);
});

onPage("an illegal move is refused and the game goes on", {}, async (page) => {
  await shows(page, "#status", "Your move");
  await page.getByRole("textbox", { name: "Type a move" }).fill("take 9 from 1");
  await page.keyboard.press("Enter");
  await shows(page, "#move-problem", "not a legal move");
  await stone(page, 1, 3).click();
  await played(page, 2);
  assert.equal(await page.locator("#move-problem").textContent(), "");
});

onPage("a board remembers its covered squares", { game: "cram", position: "1 4", first: "both" }, async (page) => {
  await stone(page, 1, 1).click();
  await played(page, 1);
  assert.equal(await page.locator(".spot[data-mark='#']").count(), 2);
  await stone(page, 1, 4).click();
  await shows(page, "#status", "Player 2 wins!");
});

onPage(
  "Explore discovers the odd-take formula, and copies its C++",
  {},
  async (page) => {
    await page.getByRole("button", { name: "Explore" }).click();
    await page.getByRole("textbox", { name: "Rule" }).fill(ODD_TAKE);
    await shows(page, ".finding", /n (%|mod) 2\b/);
    await shows(page, "#formula .badge", /Conjectured: checked up to \d+|Proved/);
    assert.deepEqual((await page.locator(".values td").allTextContents()).slice(0, 6), ["0", "1", "0", "1", "0", "1"]);
    await page.waitForFunction(() => document.querySelector("img#plot")?.clientHeight);
    await page.getByRole("button", { name: "Copy the C++" }).click();
    await shows(page, ".copy", "Copied");
    assert.match(await page.evaluate(() => navigator.clipboard.readText()), /bool losing\(/);

    await page.getByRole("button", { name: "Play this game" }).click();
    await stone(page, 1, 1).click();
    await shows(page, "#status", "You win!");
  },
  COPYING,
);

onPage("a rule error shows at its line, as text", { view: "explore" }, async (page) => {
  const rule = "def moves(n):\n    if n > 0:\n        yield m - 1  # <img src=x id=planted>\n";
  await page.getByRole("textbox", { name: "Rule" }).fill(rule);
  await shows(page, "#explore-problem", "Line 3.");
  await shows(page, "#explore-problem pre", "<img src=x id=planted>");
  assert.equal(await page.locator("#explore .lines .wrong").textContent(), "3");
  assert.equal(await page.locator("#planted").count(), 0);
  await page.getByRole("textbox", { name: "Rule" }).fill(ODD_TAKE);
  await page.locator("#explore-problem .problem").waitFor({ state: "detached" });
});

onPage("the table on the page is the command's", { view: "explore", subject: "wythoff", to: "6" }, async (page) => {
  const report = execFileSync(GRUNDY, ["table", "wythoff", "--to", "6", "--json"], { encoding: "utf8" });
  await page.locator(".values").waitFor();
  assert.deepEqual(await page.locator(".values td").allTextContents(), JSON.parse(report).values.flat().map(String));
});

onPage("a rule from the gallery fills the editor", { view: "explore" }, async (page) => {
  const { gallery } = (await ask(page, "games")).report;
  await page.locator("#subject").selectOption(`gallery/${gallery[0].name}`);
  assert.equal(await page.getByRole("textbox", { name: "Rule" }).inputValue(), gallery[0].rule);
  await page.locator("#results:not(.stale) #table .scroll").waitFor();
});

onPage(
  "a narrow, dark, Chinese browser gets all three",
  { position: "3 40 12345678901234567890123456789012345678901234567890" },
  async (page) => {
    const overflow = () => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    await shows(page, "#status", "轮到你");
    assert.equal(await overflow(), 0);
    await page.getByRole("button", { name: "探索" }).click();
    await page.locator("#formula .code").waitFor();
    assert.equal(await overflow(), 0);

    assert.equal(await background(), "rgb(20, 23, 28)");
    await page.locator("#theme").click();
    await page.getByRole("button", { name: "English" }).click();
    await page.reload();
    await page.getByRole("button", { name: "Play this game" }).waitFor();
    assert.equal(await background(), "rgb(245, 243, 238)");
  },
  { locale: "zh-CN", colorScheme: "dark", viewport: { width: 340, height: 640 } },
);

onPage("points are counted, and a mistake is priced", sample("either_end", "1 2 9 4"), async (page) => {
  await shows(page, "#status", "With best play you win by 4 points");
  await choose(page, /score 4/);
  await played(page, 2);
  await shows(page, "#advice", "That cost 8 points.");
  await shows(page, "#standing", "Points: You 4, Engine 9.");
});

onPage("an extra turn stays with its player, and undo follows it", sample("bonus", "6"), async (page) => {
  await choose(page, /move again/);
  await played(page, 1);
  await shows(page, "#status", "Your move");
  await stone(page, 1, 4).click();
  await played(page, 3);
  assert.deepEqual(await page.locator("#history b").allTextContents(), ["You", "You", "Engine"]);
  await choose(page, /end the game with a win/);
  await shows(page, "#status", "You win!");
  await page.getByRole("button", { name: "Undo" }).click();
  await shows(page, "#status", "Your move");
});

onPage("the player who starts can be chosen where the players differ", sample("unequal", "1"), async (page) => {
  await shows(page, "#status", "With best play you win");
  await page.locator("#player").selectOption("2");
  await shows(page, "#status", "The engine wins.");
  await shows(page, "#standing", "You are player 2.");
});

onPage("a game on strings is listed and played as text", { ...sample("flip", ""), view: "explore" }, async (page) => {
  await shows(page, "#explore-problem", "give a position");
  await page.locator("#from").fill("++++");
  await page.locator("#from").press("Enter");
  await shows(page, ".reachable .lost", "'+--+'");
  await page.getByRole("button", { name: "Play this game" }).click();
  await shows(page, ".state", "'++++'");
  await choose(page, /'\+--\+'/);
  await shows(page, "#status", "You win!");
});
