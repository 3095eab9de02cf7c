// The words of the page, in the language in use.

import { chinese } from "./chinese.js";
import { english } from "./english.js";

export let words = english;

/** @param {string} language "en", "zh", or "" for the browser's. */
export function speak(language) {
  words = (language || navigator.language).startsWith("zh") ? chinese : english;
  document.documentElement.lang = words.tag;
  const word = (/** @type {string?} */ name) => String(words[/** @type {keyof typeof words} */ (name)]);
  for (const element of document.querySelectorAll("[data-word]")) {
    element.textContent = word(element.getAttribute("data-word"));
  }
  for (const element of document.querySelectorAll("[data-label]")) {
    element.setAttribute(element.matches("img") ? "alt" : "aria-label", word(element.getAttribute("data-label")));
  }
}

/** @param {(string | false | null | undefined)[]} parts */
export function sentences(...parts) {
  return parts.filter(Boolean).join(words.betweenSentences);
}
