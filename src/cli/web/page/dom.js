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
 * Gives fields their texts. One that has its text is left alone, since it may be being typed in.
 * @param {Record<string, string>} texts By id.
 */
export function setFields(texts) {
  for (const [id, text] of Object.entries(texts)) if (field(id).value !== text) field(id).value = text;
}

/**
 * A result that no longer belongs to the question is dimmed, and nothing in it can be copied or pressed.
 * @param {string} id
 * @param {boolean} isStale
 */
export function setStale(id, isStale) {
  part(id).classList.toggle("stale", isStale);
  part(id).inert = isStale;
}

/** @type {(label: string, act: () => void, attributes?: Record<string, string>) => HTMLButtonElement} */
export function button(label, act, attributes = {}) {
  const element = make("button", { type: "button", ...attributes }, label);
  element.onclick = act;
  return element;
}

/**
 * Unlike `disabled`, this leaves the focus where it is.
 * @param {Element} control
 * @param {boolean} enabled
 */
export function enable(control, enabled) {
  control.setAttribute("aria-disabled", String(!enabled));
}

/**
 * The first line of a message is a sentence, and the rest quotes the rule.
 * @param {import("./reports.js").Problem} [problem]
 * @param {() => void} [retry] Offered where asking again may help.
 * @param {Child[]} more
 */
export function problemBox(problem, retry, ...more) {
  if (!problem) return null;
  const again = retry && ["busy", "offline", "stopped"].includes(problem.kind) && button(words.retry, () => retry());
  const [sentence, ...quotation] = problem.message.split("\n");
  const heading = problem.line ? words.atLine(problem.line) : (words.problems[problem.kind] ?? words.problems.input);
  return make(
    "div",
    { class: "problem" },
    make("p", {}, make("strong", {}, heading), " ", make("span", { lang: "en" }, sentence)),
    quotation.length > 0 && make("pre", {}, quotation.join("\n")),
    problem.hint && make("p", { class: "faint", lang: "en" }, problem.hint),
    ...more,
    again && make("p", {}, again),
  );
}

/** @typedef {string | string[][]} Block A paragraph, or a table under its headings. */

/**
 * In a paragraph, lines that start with a space keep their layout.
 * @param {Block[]} blocks
 * @returns {HTMLElement[]}
 */
export function paragraphs(blocks) {
  return blocks.flatMap((block) => {
    if (typeof block === "string") {
      const runs = block.match(/(?:^ .*\n?)+|^.+/gm) ?? [];
      return runs.map((run) => /** @type {HTMLElement} */ (make(run.startsWith(" ") ? "pre" : "p", {}, run)));
    }
    const rows = block.map((cells, row) => make("tr", {}, ...cells.map((cell) => make(row ? "td" : "th", {}, cell))));
    return [make("table", { class: "listing" }, ...rows)];
  });
}
