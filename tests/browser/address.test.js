// The parts of the page that need no browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { decode, encode } from "../../src/cli/web/page/address.js";
import { parseExactly } from "../../src/cli/web/page/server.js";

// People keep links, so these two stay as they are for ever.
const FULL_LINK =
  "#v=1&view=explore&language=zh&theme=dark&game=sub%3A1%2C3&position=9007199254740993+7&misere=1&first=engine" +
  "&m=2+to+4&m=1+to+9007199254740992&subject=kayles&rule=K+%3D+3+%23+%E7%9F%B3%26%0A&set=K%3D2..9&to=50" +
  "&exploreMisere=1";
const BARE_LINK = "#v=1";
const PROBLEM_DEFAULTS = {
  problem:
    '"""Take 1, 3 or 4 stones from a huge pile."""\n\nfrom grundy import *\n\ndef moves(n):\n' +
    "    for k in (1, 3, 4):\n        if k <= n:\n            yield n - k\n\ndef main():\n" +
    "    for _ in range(read(1, 1000)):\n        n = read(1, 10**18)\n" +
    '        print("First" if wins(n) else "Second")\n',
  input: "3\n2\n5\n100\n",
  output: "Second\nFirst\nSecond\n",
  code: "cpp",
  timeLimit: "",
  memoryLimit: "",
  search: false,
};

test("a link of version 1 gives its state, and that state the link", () => {
  const state = {
    view: "explore",
    language: "zh",
    theme: "dark",
    game: "sub:1,3",
    position: "9007199254740993 7",
    misere: true,
    first: "engine",
    moves: ["2 to 4", "1 to 9007199254740992"],
    subject: "kayles",
    rule: "K = 3 # 石&\n",
    set: "K=2..9",
    to: "50",
    exploreMisere: true,
    player: "1",
    from: "",
    explorePlayer: "1",
    ...PROBLEM_DEFAULTS,
  };
  assert.deepEqual(decode(FULL_LINK), { state, understood: true });
  assert.equal(encode(state), FULL_LINK);
});

test("what a link of version 1 leaves out keeps its meaning", () => {
  const { state } = decode(BARE_LINK);
  assert.deepEqual(state, {
    view: "play",
    language: "",
    theme: "",
    game: "nim",
    position: "3 5 7",
    misere: false,
    first: "you",
    moves: [],
    subject: "rule.py",
    rule: '"""Take 1, 3 or 4 stones."""\n\ndef moves(n):\n    for k in (1, 3, 4):\n        if k <= n:\n' +
      "            yield n - k\n",
    set: "",
    to: "",
    exploreMisere: false,
    player: "1",
    from: "",
    explorePlayer: "1",
    ...PROBLEM_DEFAULTS,
  });
  assert.equal(encode(state), BARE_LINK);
});

test("a link to a problem gives its state, and that state the link", () => {
  const address = "#v=1&view=problem&problem=x&input=1%0A2&output=&code=python&timeLimit=0.5&memoryLimit=64&search=1";
  const own = { problem: "x", input: "1\n2", output: "", code: "python", timeLimit: "0.5", memoryLimit: "64" };
  const state = { ...decode(BARE_LINK).state, view: "problem", ...own, search: true };
  assert.deepEqual(decode(address).state, state);
  assert.equal(encode(state), address);
});

test("a damaged link, or one of another version, gives the defaults", () => {
  const { state } = decode(BARE_LINK);
  assert.deepEqual(decode("#v=2&game=wythoff&m=1"), { state, understood: false });
  assert.deepEqual(decode("#v=1&view=constructor&first=%&unknown=1"), { state, understood: true });
  assert.deepEqual(decode(""), { state, understood: true });
});

test("integers beyond 2^53 keep every digit", () => {
  const text = '{"a":[9007199254740991,9007199254740993,-9007199254740993,0.12345678901234567890],' +
    '"b\\"":"\\\\","c":" 12345678901234567890"}';
  assert.deepEqual(parseExactly(text), {
    a: [9007199254740991, "9007199254740993", "-9007199254740993", 0.12345678901234568],
    'b"': "\\",
    c: " 12345678901234567890",
  });
});
