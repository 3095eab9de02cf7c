// The form above the board. What it asks for replaces the game only once that is known to work.

import { OWN_RULE } from "./address.js";
import { field, fill, make, part, setFields } from "./dom.js";
import { entryOf } from "./reports.js";
import { isTyping, whenLeft } from "./typing.js";
import { words } from "./words.js";

/** @typedef {Partial<import("./address.js").State>} Changes */

export class Setup {
  /** @type {Changes} Where the form differs from the game on the board. */
  wishes = {};
  #page;
  #begin;

  /**
   * @param {import("./main.js").Page} page
   * @param {(changes: Changes) => Promise<boolean | undefined>} begin
   */
  constructor(page, begin) {
    this.#page = page;
    this.#begin = begin;
    part("game").onchange = () => {
      const entry = page.catalog.games.find(({ name }) => name === field("game").value);
      this.#wish(entry ? { game: entry.example_game, position: entry.example_position } : { game: OWN_RULE });
    };
    whenLeft(field("parameter"), () => this.#wish({ game: field("parameter").value.trim() }));
    whenLeft(field("position"), () => this.#wish({ position: field("position").value }));
    part("first").onchange = () => this.#wish({ first: field("first").value });
    part("player").onchange = () => this.#wish({ player: field("player").value });
    part("misere").onchange = () => this.#wish({ misere: field("misere").checked });
    part("setup").onsubmit = (event) => event.preventDefault();
  }

  /** @param {Changes} changes */
  #wish(changes) {
    const now = new Map(Object.entries(this.#page.state));
    const differences = Object.entries({ ...this.wishes, ...changes }).filter(([name, own]) => own !== now.get(name));
    this.show(Object.fromEntries(differences));
    // A typing error that is mended leaves the game where it was.
    return this.#begin(differences.length > 0 ? { ...this.wishes, moves: [] } : {});
  }

  /** @param {Changes} wishes */
  show(wishes = {}) {
    this.wishes = wishes;
    const { catalog, state } = this.#page;
    const { game, position, first, player, misere } = { ...state, ...wishes };
    const entry = entryOf(catalog, game);
    const options = catalog.games.map(({ name }) => make("option", { value: name }, name));
    // An open menu would close if its options were replaced.
    if (part("game").lastChild?.textContent !== words.ownRule) {
      fill(part("game"), ...options, make("option", { value: OWN_RULE }, words.ownRule));
    }
    setFields({ game: game === OWN_RULE ? OWN_RULE : (entry?.name ?? ""), first, player });
    // An answer that comes late must not overwrite what has been typed since.
    setFields(Object.fromEntries(Object.entries({ parameter: game, position }).filter(([id]) => !isTyping(field(id)))));
    part("parameter-field").hidden = game === OWN_RULE || entry?.name === game;
    field("misere").checked = misere;
  }
}
