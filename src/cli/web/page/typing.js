// Fields that take effect when they are left. That redraws the board, which would swallow the very click that left
// them, so such a click is held back and then made on the new board.

import { part } from "./dom.js";

/** @typedef {() => Promise<boolean | undefined>} Commit Says whether what was typed has taken effect. */

const CONTROLS = "button, summary";

/** @type {{input: HTMLInputElement, commit: Commit} | undefined} */
let typed;
/** @type {ReturnType<Commit> | undefined} */
let underWay;

/** @type {(input: HTMLInputElement, commit: Commit) => void} */
export function whenLeft(input, commit) {
  input.addEventListener("input", () => (typed = { input, commit }));
  input.addEventListener("blur", () => isTyping(input) && document.hasFocus() && flush());
  input.addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && flush());
}

/** @param {HTMLInputElement} input */
export function isTyping(input) {
  return typed?.input === input;
}

/** For when the fields are about to be filled afresh. */
export function forgetTyping() {
  typed = undefined;
}

function flush() {
  // The box of a pile goes when the engine moves, and what was typed in it is then about another position.
  if (!typed?.input.isConnected) forgetTyping();
  if (!typed) return underWay ?? Promise.resolve(true);
  const { commit } = typed;
  typed = undefined;
  const own = (underWay = commit().finally(() => underWay === own && (underWay = undefined)));
  return own;
}

/** @param {Event} event */
function heldControl({ target }) {
  const control = target instanceof Element ? target.closest(CONTROLS) : null;
  // A rule that never answers must not lock the header.
  const isHeld = part("match").contains(control) ? typed || underWay : typed && control?.closest("header");
  return isHeld && control instanceof HTMLElement ? control : null;
}

export function holdClicks() {
  // The field keeps the focus, so that nothing moves between the press and the release.
  addEventListener("mousedown", (event) => heldControl(event) && event.preventDefault(), true);
  addEventListener("click", repeatLater, true);
}

/** @param {MouseEvent} event */
async function repeatLater(event) {
  const control = heldControl(event);
  if (!control) return;
  event.preventDefault();
  event.stopPropagation();
  const left = typed?.input;
  const hasTakenEffect = flush();
  left?.blur();
  if (!(await hasTakenEffect) && !control.closest("header")) return;
  const key = CSS.escape(control.dataset.key ?? "");
  const same = control.isConnected ? control : part("match").querySelector(`[data-key="${key}"]`);
  if (same instanceof HTMLElement) same.click();
}
