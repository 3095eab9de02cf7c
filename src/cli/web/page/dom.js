// Building and finding elements. Text only ever becomes a text node, never markup.

import { words } from "./words.js";

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 * @param {Child[]} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/** @param {string} id */
export function part(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/** @param {string} id */
export function field(id) {
  return /** @type {HTMLInputElement} */ (part(id));
}

/**
 * Unlike `disabled`, this leaves the focus where it is.
 * @param {Element} button
 * @param {boolean} enabled
 */
export function enable(button, enabled) {
  button.setAttribute("aria-disabled", String(!enabled));
}

/**
 * The first line of a message is a sentence, and the rest quotes the rule.
 * @param {import("./reports.js").Problem} [problem]
 * @param {() => void} [retry] Offered where asking again may help.
 */
export function problemBox(problem, retry) {
  if (!problem) return null;
  const again = retry && ["busy", "offline"].includes(problem.kind) && make("button", {}, words.retry);
  if (again) again.onclick = retry;
  const [sentence, ...quotation] = problem.message.split("\n");
  const heading = problem.line ? words.atLine(problem.line) : (words.problems[problem.kind] ?? words.problems.input);
  return make(
    "div",
    { class: "problem" },
    make("p", {}, make("strong", {}, heading), " ", make("span", { lang: "en" }, sentence)),
    quotation.length > 0 && make("pre", {}, quotation.join("\n")),
    problem.hint && make("p", { class: "faint", lang: "en" }, problem.hint),
    again && make("p", {}, again),
  );
}

/**
 * Paragraphs from the server, in which lines that start with a space keep their layout.
 * @param {string[]} texts
 */
export function paragraphs(texts) {
  const blocks = texts.flatMap((text) => text.match(/(?:^ .*\n?)+|^.+/gm) ?? []);
  return blocks.map((block) => make(block.startsWith(" ") ? "pre" : "p", {}, block));
}
