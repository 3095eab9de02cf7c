// What the tests in a browser have in common. Each file of them gets one server and one browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { ROOT, link, startBrowser, startServer } from "./support.js";

/** @typedef {import("playwright-core").Page} Page */

export const [server, browser] = await Promise.all([startServer(), startBrowser()]);
after(async () => {
  await browser.close();
  server.stop();
});

export const ODD_TAKE = "def moves(n):\n    for k in range(1, n + 1, 2):\n        yield n - k\n";

/**
 * A test on a fresh page. It also fails if a script throws, or if the page asks any other server for anything.
 * @param {string} name
 * @param {Record<string, string>} state
 * @param {(page: Page) => Promise<void>} steps
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export function onPage(name, state, steps, options = {}) {
  test(name, async () => {
    const context = await browser.newContext({ locale: "en-US", ...options });
    const page = await context.newPage();
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => {
      if (![server.address, "data:", "blob:"].some((own) => request.url().startsWith(own))) faults.push(request.url());
    });
    try {
      await page.goto(server.address + (Object.keys(state).length > 0 ? link(state) : ""));
      await steps(page);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}

/**
 * Makes a request as the page does.
 * @type {(page: Page, route: string, body?: object) => Promise<{report?: any, problem?: any}>}
 */
export const ask = (page, route, body) =>
  page.evaluate(async ([file, route, body]) => new (await import(String(file))).Channel(route).ask(body), [
    `${server.address}server.js`,
    route,
    body,
  ]);
/** @type {(page: Page, selector: string, text: string | RegExp) => Promise<void>} */
export const shows = (page, selector, text) =>
  page.locator(selector).filter({ hasText: text }).first().waitFor();
/** @type {(page: Page, pile: number, place: number) => import("playwright-core").Locator} */
export const stone = (page, pile, place) =>
  page.locator(".component").nth(pile - 1).locator(".spot").nth(place - 1);
/** @type {(page: Page, count: number) => Promise<void>} */
export const played = (page, count) => page.locator("#history li").nth(count - 1).waitFor();
/** @param {Page} page */
export const xorRow = async (page) => (await page.locator(".xor tfoot .bit").allTextContents()).join("");
/** @param {Page} page */
export const piles = async (page) =>
  Promise.all((await page.locator("#board input").all()).map((pile) => pile.inputValue()));
/** @type {(name: string, position: string) => Record<string, string>} */
export const sample = (name, position) => {
  const rule = readFileSync(`${ROOT}samples/${name}.py`, "utf8");
  return { game: "rule.py", rule, position };
};
/** @type {(page: Page, name: string | RegExp) => Promise<void>} */
export const choose = (page, name) => page.locator("#board").getByRole("button", { name }).click();

/** @type {(page: Page, name: string) => Promise<void>} */
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
/** @param {Page} page */
export const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

/** @type {(page: Page, selector: string, text: string) => Promise<void>} */
export async function enter(page, selector, text) {
  await page.locator(selector).fill(text);
  await page.locator(selector).press("Enter");
}

/**
 * Whether all of an element is on the screen, with nothing in front of its middle.
 * @param {import("playwright-core").Locator} element
 */
export function isInSight(element) {
  return element.evaluate((own) => {
    const { left, top, right, bottom } = own.getBoundingClientRect();
    const isWithin = left >= 0 && top >= -1 && right <= innerWidth && bottom <= innerHeight + 1;
    return isWithin && own.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
  });
}

export const COPYING = { permissions: ["clipboard-read", "clipboard-write"] };
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const CHINESE = { locale: "zh-CN" };
