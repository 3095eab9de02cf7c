// A formula with its proof, and code to copy.

import { button, make, paragraphs } from "./dom.js";
import { words } from "./words.js";

/** @typedef {import("./dom.js").Child} Child */

/** @param {import("./reports.js").Evidence} grounds */
export function evidenceBadge({ evidence, checked_to: size }) {
  const proved = evidence === "proved";
  const standing = proved ? words.proved : words.conjectured(String(size));
  return make("span", { class: `badge ${proved ? "good" : "bad"}` }, standing);
}

/**
 * What only the English text says, for a reader of another language.
 * @param {string[]} texts
 */
export function inEnglish(texts) {
  if (words.tag === "en" || texts.length === 0) return null;
  const body = make("div", { class: "faint", lang: "en" }, ...paragraphs(texts));
  return make("details", {}, make("summary", {}, words.inEnglish), body);
}

/**
 * @param {import("./reports.js").Discovery} discovery
 * @param {boolean} showsProof Whether the proof starts unfolded.
 * @returns {Child[]}
 */
export function formulaParts(discovery, showsProof) {
  const { found, definitions, grounds, notes, views, findings } = discovery;
  const steps = findings.proof && words.proofOf(findings.proof, findings);
  const unfolded = showsProof ? { open: "" } : undefined;
  return [
    make("p", {}, found ? evidenceBadge(discovery) : words.nothingFound),
    ...words.statementsOf(discovery).map((text) => make("p", { class: "finding" }, text)),
    make("div", { lang: "en" }, ...paragraphs(definitions)),
    make("div", { class: "faint" }, ...paragraphs(words.groundsOf(discovery))),
    steps && make("details", { class: "proof", ...unfolded }, make("summary", {}, words.proof), ...paragraphs(steps)),
    inEnglish([grounds, ...notes, ...views]),
  ];
}

/**
 * @param {string} language Its name, as a heading.
 * @param {string} label That of the button.
 * @param {string} text
 */
export function codeParts(language, label, text) {
  const code = make("pre", { class: "code", tabindex: "0" }, text);
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      control.textContent = words.copied;
    } catch {
      getSelection()?.selectAllChildren(code);
      control.textContent = words.copyByHand;
    }
  };
  const control = button(label, copy, { class: "copy" });
  return [make("div", { class: "code-heading" }, language, control), code];
}
