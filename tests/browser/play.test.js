// The Play view: what is typed into it, its boards and its explanations.

import assert from "node:assert/strict";
import { CHINESE, PHONE, choose, enter, isInSight, onPage, piles, played, press } from "./steps.js";
import { sample, server, shows, stone } from "./steps.js";

/** @type {(page: import("playwright-core").Page, pile: number) => import("playwright-core").Locator} */
const box = (page, pile) => page.getByRole("textbox", { name: `Pile ${pile}` });

onPage("a typo in the position leaves the game as it was", { first: "both", m: "3 to 4" }, async (page) => {
  await played(page, 1);
  await enter(page, "#position", "3 5 x");
  await shows(page, "#play-problem", "The game below goes on as it was.");
  assert.deepEqual(await piles(page), ["3", "5", "4"]);
  await page.locator("#position").fill("3 5 7");
  assert.equal(await page.locator("#play-problem").textContent(), "");
  await stone(page, 1, 1).click();
  await played(page, 2);
  assert.deepEqual(await piles(page), ["0", "5", "4"]);
});

onPage("Back takes back a view, a new game and a move", { first: "both" }, async (page) => {
  await stone(page, 3, 5).click();
  await played(page, 1);
  await page.locator("#game").selectOption("kayles");
  await shows(page, "#rules", "pin");
  await press(page, "Explore");
  await page.locator("#theme").click();
  await page.goBack();
  await page.locator("#play").waitFor();
  await page.goBack();
  await played(page, 1);
  assert.deepEqual(await piles(page), ["3", "5", "4"]);
  await page.goBack();
  await shows(page, "#status", "Player 1 to move");
  assert.deepEqual(await piles(page), ["3", "5", "7"]);
  assert.equal(await page.locator("html").getAttribute("data-theme"), "dark");
});

onPage("the box of a pile takes one number", {}, async (page) => {
  await box(page, 1).fill("1,000");
  await page.keyboard.press("Enter");
  await shows(page, ".xor", "1000");
  assert.deepEqual(await piles(page), ["1000", "5", "7"]);
  await box(page, 2).fill("4 6");
  await page.keyboard.press("Enter");
  await shows(page, "#move-problem", "one number");
  assert.equal(await page.locator("#position").inputValue(), "1000 5 7");
});

onPage("the first click after typing counts", { first: "both" }, async (page) => {
  await box(page, 1).fill("9");
  await stone(page, 2, 3).click({ delay: 100 });
  await played(page, 1);
  assert.deepEqual(await piles(page), ["9", "2", "7"]);
  await page.locator("#position").fill("1 6");
  await page.locator("#hint").click({ delay: 100 });
  await shows(page, "#advice", "Pile 2: take 5");
  await page.locator("#position").fill("2 2");
  await page.locator("#misere").check();
  await shows(page, "#rules", "Whoever cannot move wins.");
  assert.deepEqual(await piles(page), ["2", "2"]);
});

onPage("half a move is refused", {}, async (page) => {
  await shows(page, "#status", "Your move");
  await enter(page, "#move", "3 to");
  await shows(page, "#move-problem", "does not say what is left");
  assert.deepEqual(await piles(page), ["3", "5", "7"]);
});

onPage("a link that was cut off still shows a board", {}, async (page) => {
  await page.goto(`${server.address}#v=1&first=both&m=1+to+2&m=3+t`);
  await shows(page, "#play-problem", "Move 2 of the link");
  assert.deepEqual(await piles(page), ["2", "5", "7"]);
  await page.goto(`${server.address}#v=1&game=wythoff&position=12`);
  await shows(page, "#play-problem", "may have been cut off");
  await enter(page, "#position", "12 20");
  await shows(page, "#status", "the engine wins");
  await page.goto(`${server.address}#v=1&game=wyth`);
  await shows(page, "#board", "Pile 3");
  assert.deepEqual(await piles(page), ["3", "5", "7"]);
});

const HUGE_PAIR = { game: "wythoff", position: "1000000000000000000 1500000000000000000", first: "both" };
onPage("a hint can be played, or typed, at any size", HUGE_PAIR, async (page) => {
  await shows(page, "#status", "Player 1 wins");
  await press(page, "Hint");
  await shows(page, "#advice", "This wins.");
  const hint = /This wins\. (.*)Play it/.exec(String(await page.locator("#advice").textContent()))?.[1];
  await press(page, "Play it");
  await played(page, 1);
  const left = await piles(page);
  await shows(page, "#status", "Player 1 wins");
  await press(page, "Undo");
  await shows(page, "#status", "Player 1 to move");
  await enter(page, "#move", String(hint));
  await played(page, 1);
  assert.deepEqual(await piles(page), left);
});

onPage("coins are turned over as coins", { game: "coins:turtles", position: "2 5", first: "both" }, async (page) => {
  const faces = async () => (await page.locator(".coin").allTextContents()).join("");
  await shows(page, ".xor", "Coin 5");
  assert.equal(await faces(), "THTTH");
  await press(page, "Coin 3: tails");
  await shows(page, "#board", "do not make a move");
  await press(page, "Coin 5: heads");
  await press(page, "Turn these over");
  await played(page, 1);
  assert.equal(await faces(), "THHTT");

  await page.locator("#game").selectOption("coins:corners");
  await page.locator(".coins.grid").waitFor();
  await press(page, "Hint");
  await page.locator(".coin.marked").first().waitFor();
  assert.equal(await page.locator(".coin.marked").count(), 4);
});

onPage("the rows of Kayles keep their order", { game: "kayles", position: "7 2", first: "both" }, async (page) => {
  await stone(page, 1, 6).click();
  await choose(page, "take 1, leaving 5 + 1");
  await played(page, 1);
  await stone(page, 1, 2).click();
  await choose(page, "take 1, leaving 1 + 3");
  await played(page, 2);
  await page.reload();
  await played(page, 2);
  assert.deepEqual(await piles(page), ["1", "3", "1", "2"]);
});

onPage("misère Nim explains its exception beside the table", { position: "1 1 1", misere: "1" }, async (page) => {
  await shows(page, "#values", /no value exceeds 1.*their number is 3.*to move loses/);
  await press(page, "Pile 1: One more");
  await shows(page, "#values", /Only one value exceeds 1.*to move wins/);
});

onPage("large piles show the column that decides", { position: `${2n ** 90n} ${2n ** 90n + 32n}` }, async (page) => {
  await page.locator(".xor").waitFor();
  assert.ok(await isInSight(page.locator(".xor tfoot .odd")));
  assert.ok(await isInSight(page.locator(".xor tfoot th")));
});

onPage(
  "on a phone the values stand beside the stones, and errors are in sight",
  { position: "3 5 7 9 11 13" },
  async (page) => {
    await stone(page, 2, 1).scrollIntoViewIfNeeded();
    const bits = page.locator(".component").nth(1).locator(".bits");
    assert.equal(await bits.textContent(), "value 50101");
    assert.ok(await isInSight(bits));
    await enter(page, "#move", "take 99 from 1");
    assert.ok(await isInSight(page.locator("#move-problem .problem")));
    await box(page, 1).fill("x");
    await page.keyboard.press("Enter");
    await shows(page, "#move-problem", "one number");
    assert.ok(await isInSight(page.locator("#move-problem .problem")));
  },
  PHONE,
);

onPage(
  "a verdict is explained in Chinese",
  { game: "kayles", position: "4 3" },
  async (page) => {
    await page.getByText("为什么？").click();
    // From 4 the moves leave 3, 1 + 2, 2 and 1 + 1.
    await shows(page, "#explanation", "mex {0, 2, 3} = 1");
    await shows(page, "#explanation", "异或和为 2，不为 0。第 2 堆有一步能把 SG 值变成 3 xor 2 = 1");
    await page.goto(`${server.address}#${new URLSearchParams(sample("either_end", "1 2 9 4"))}`);
    await shows(page, "#explanation tr", /得 1 分胜 4 分/);
    await shows(page, "#explanation tr", /得 4 分负 4 分/);
  },
  CHINESE,
);
