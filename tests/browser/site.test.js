// What could go wrong only on the page with no server. Every other file of tests runs on it too.

import assert from "node:assert/strict";
import { ask, onPage, played, press, server, shows, stone } from "./steps.js";
import { SITE } from "./support.js";

const RUNAWAY = "def moves(n):\n    while n >= 0:\n        n = n % 7\n    yield n\n";

/** Expressions with numbers beyond 32 bits where the library has a size or an index, and what CPython prints. */
const WIDE = [
  ["len(range(10**18))", "1000000000000000000"],
  ["range(0, 10**18, 3)[2**32 + 1]", "12884901891"],
  ["len(range(10**18)[2**33::2**20])", "953674308215"],
  ["next(reversed(range(2**40)))", "1099511627775"],
  ["2**35 in range(2**36), range(2**36).index(2**35)", "True 34359738368"],
  ["bisect_left(range(10**18), 10**17)", "100000000000000000"],
  ["'abc'.find('b', 2**32), 'abc'.count('c', 0, 2**32 + 1)", "-1 1"],
  ["len(Counter('abc').most_common(2**32)), len(deque('abc', 2**32 + 1))", "3 3"],
  ["list(combinations('abc', 2**32 + 1))", "[]"],
  ["[x for x in {3: 0, 1: 0}], [x for x in deque([1, 2])]", "[3, 1] [1, 2]"],
];
const IMPORTS = "from bisect import *\nfrom collections import *\nfrom itertools import *\n";

/** @type {(page: import("./steps.js").Page, expression: string) => ReturnType<typeof ask>} */
const printing = (page, expression) =>
  ask(page, "judge", { rule: `${IMPORTS}def main():\n    n = read(0, 2**62)\n    print(${expression})\n`, input: "0" });

if (SITE) {
  onPage("it needs no network once it is loaded, even to cancel a rule or to load again", {}, async (page) => {
    await shows(page, "#status", "With best play you win");
    await page.evaluate(() => navigator.serviceWorker.ready.then(() => true));
    await page.context().setOffline(true);
    await press(page, "Explore");
    await page.locator("#subject").selectOption("rule.py");
    await page.locator("#rule").fill(RUNAWAY);
    await page.waitForURL(/while/);
    await press(page, "Stop");
    await press(page, "Play");
    await shows(page, "#status", "With best play you win");

    await page.goto("about:blank");
    await page.goto(server.address);
    await stone(page, 1, 1).click();
    await played(page, 2);
  });
}

onPage("a number beyond 32 bits is no smaller for being a size or an index", {}, async (page) => {
  for (const [expression, expected] of WIDE) {
    assert.equal((await printing(page, expression)).report?.output, `${expected}\n`, expression);
  }
  assert.match((await printing(page, "[5, 6][n + 2**32]")).problem.message, /out of range/);
  assert.equal((await printing(page, "[5] * (n + 2**32)")).problem.kind, "memory");
  const { report } = await ask(page, "play", { game: "kayles", position: `${2 ** 32 + 1} ${10n ** 30n}` });
  assert.equal(report.verdict.value, 4 ^ 1);
});

onPage("the deepest rule that is allowed fits the stack", {}, async (page) => {
  const sum = Array(480).fill("n").join(" + ");
  const nested = `${"(".repeat(110)}7${")".repeat(110)}`;
  assert.equal((await printing(page, `${sum}, ${nested}`)).report?.output, "0 7\n");
});
