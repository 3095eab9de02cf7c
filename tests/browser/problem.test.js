// The Problem view.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { PROBLEMS } from "../../src/cli/web/page/problems.js";
import { CHINESE, COPYING, PHONE, clipboard, onPage, press, shows } from "./steps.js";

const ODD_PROBLEM = `def moves(n):
    for k in range(1, n + 1, 2):
        yield n - k

def main():
    for _ in range(read(1, 10)):
        print("Ada" if wins(read(1, 10**18)) else "Bo")
`;

onPage(
  "a problem goes from its file and sample to a proof, and to a submission that runs",
  { view: "problem", code: "python", input: "" },
  async (page) => {
    await page.locator("#file").fill(ODD_PROBLEM);
    await page.locator("#input").fill("2\n3\n4\n");
    await page.locator("#output").fill("Ada\nAda\n");
    await shows(page, "#answer", "Line 2 differs: the file gives Bo, but the statement has Ada.");
    await page.getByText("does not pass the sample").waitFor();
    await page.locator("#output").fill("Ada Bo");
    await shows(page, "#answer", "It matches");
    assert.equal(await page.locator("#sample-warning").textContent(), "");

    await shows(page, "#problem-formula .finding", "n % 2 == 0");
    await shows(page, "#problem-formula .proof", "Play ends, because every move lowers n.");
    await press(page, "Copy the submission");
    await shows(page, "#submission .copy", "Copied");
    const input = `2\n${10n ** 18n}\n${10n ** 18n - 1n}\n`;
    assert.equal(execFileSync("python3", ["-c", await clipboard(page)], { input, encoding: "utf8" }), "Bo\nAda\n");

    await page.locator("#file").fill(ODD_PROBLEM.replace("n - k", "n - j"));
    assert.equal(await page.locator("#submission .copy").isVisible(), false);
    await shows(page, "#file-problem", "Line 3.");
  },
  COPYING,
);

onPage(
  "a proof is told in Chinese, on a phone",
  { view: "problem", problem: ODD_PROBLEM, input: "1\n0\n" },
  async (page) => {
    await shows(page, "#answer-problem", "line 2: expected a number from 1");
    await shows(page, "#problem-formula .finding", "先手必败，当且仅当 n % 2 == 0");
    await shows(page, "#problem-formula .proof", "每一步都使 n 变小。终局是 0。");
    await shows(page, "#problem-formula .proof", "每一步都使 n 改变一个奇数");
    await shows(page, "#submission .code", "int main()");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  },
  { ...CHINESE, ...PHONE },
);

onPage("each example passes its sample, and leaves the user's file", { view: "problem", search: "1" }, async (page) => {
  await page.locator("#file").fill(ODD_PROBLEM);
  for (const [name, { output }] of Object.entries(PROBLEMS)) {
    await page.locator("#example").selectOption(name);
    await shows(page, "#answer:not(.stale)", "It matches");
    assert.equal(await page.locator("#answer .code").textContent(), output);
  }
  await shows(page, "#submission:not(.stale)", "Exact search");
  await page.locator("#example").selectOption({ label: "Your own problem" });
  assert.equal(await page.locator("#file").inputValue(), ODD_PROBLEM);
});
