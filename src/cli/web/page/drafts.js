// The files that the user has written. They stay in the browser, so that no example or link can take their place.

import { make } from "./dom.js";
import { words } from "./words.js";

/** @typedef {import("./address.js").State} State */
/** @typedef {"rule" | "set" | "problem" | "input" | "output"} Field */
/** @typedef {Partial<Record<Field, string>>} Draft */

const MOST_DRAFTS = 50;
const LONGEST_TITLE = 48;
const PREFIX = "draft/";

/** @param {string} file */
export function docstringOf(file) {
  return file.match(/^\s*(?:"""|''')\s*(.+?)(?:"""|'''|\n|$)/)?.[1];
}

/** @param {string} file */
function titleOf(file) {
  const code = file.replace(/^(from|import) .*/gm, "").trim().replace(/\s+/g, " ");
  const title = [...(docstringOf(file) ?? code)];
  return title.slice(0, LONGEST_TITLE).join("") + (title.length > LONGEST_TITLE ? "…" : "");
}

export class Drafts {
  #key;
  #fields;
  #examples;
  /** @type {Draft[]} The newest first. */
  #known = [];

  /**
   * @param {Field[]} fields The file, and then what belongs to it.
   * @param {() => string[]} examples The files that are not the user's.
   */
  constructor(fields, examples) {
    // The number is the version of what is stored.
    this.#key = `grundy/1/${fields[0]}`;
    this.#fields = fields;
    this.#examples = examples;
  }

  /** Another tab may have added some. */
  get all() {
    try {
      /** @type {Draft[]} */
      const stored = JSON.parse(localStorage.getItem(this.#key) ?? "null");
      this.#known = stored.map((draft) => this.#of(draft));
    } catch {
      // With nothing stored, or where the browser forbids it, drafts last as long as the page.
    }
    return this.#known;
  }

  /** @type {(source: Draft) => Draft} */
  #of(source) {
    return Object.fromEntries(this.#fields.map((name) => [name, String(source[name] ?? "")]));
  }

  /** @param {Draft} draft */
  #file(draft) {
    return draft[this.#fields[0]] ?? "";
  }

  /**
   * Keeps the file of `state`, if it is the user's.
   * @param {Draft} state
   * @param {string} [earlier] The text that it was edited from, whose place it takes.
   */
  keep(state, earlier) {
    const file = this.#file(state);
    if (!file.trim() || this.#examples().includes(file)) return;
    const others = this.all.filter((draft) => ![file, earlier].includes(this.#file(draft)));
    this.#known = [this.#of(state), ...others].slice(0, MOST_DRAFTS);
    try {
      localStorage.setItem(this.#key, JSON.stringify(this.#known));
    } catch {
      // As above.
    }
  }

  /**
   * The part of a menu that lists all but the file of `state`, and what each of its values stands for.
   * @param {Draft} state
   */
  menu(state) {
    const others = this.all.filter((draft) => this.#file(draft) !== this.#file(state));
    const drafts = new Map(others.map((draft, index) => [PREFIX + index, draft]));
    const options = [...drafts].map(([value, draft]) => make("option", { value }, titleOf(this.#file(draft))));
    return { group: options.length > 0 && make("optgroup", { label: words.drafts }, ...options), drafts };
  }
}
