// Questions that may take a while: the page says what is running, and offers to stop it.

import { button, fill, make, part } from "./dom.js";
import { Channel } from "./server.js";
import { words } from "./words.js";

/**
 * @template Report
 * @typedef {{report?: Report, problem?: import("./reports.js").Problem}} Answer Neither, if it was abandoned.
 */
/** @typedef {keyof typeof words.running} Route */

/** So many reports are kept, so that Back or another language needs no new search. */
const REPORTS_KEPT = 6;

/** @type {Set<{route: Route, stop: () => void}>} */
const running = new Set();

function showRunning() {
  const [first] = running;
  const stop = button(words.stop, () => running.forEach((job) => job.stop()));
  fill(part("running"), ...(first ? [make("span", { class: "spinner" }), words.running[first.route], stop] : []));
}

/**
 * One question at a time on a route.
 * @template Report
 */
export class Job {
  #route;
  /** @type {Channel<Report>} */
  #channel;
  /** @type {Map<string, Report>} */
  #reports = new Map();
  /** @type {{key: string, answer: Promise<Answer<Report>>} | undefined} */
  #open;

  /** @param {Route} route */
  constructor(route) {
    this.#route = route;
    this.#channel = new Channel(route);
  }

  abandon() {
    this.#open = undefined;
    this.#channel.abandon();
  }

  /**
   * Abandons the last question, unless it is the same.
   * @param {object} body
   * @returns {Promise<Answer<Report>>}
   */
  async ask(body) {
    const key = JSON.stringify(body);
    if (this.#open?.key !== key) {
      this.abandon();
      const report = this.#reports.get(key);
      if (report) return { report };
      this.#open = { key, answer: this.#run(key, body) };
    }
    const open = this.#open;
    const answer = await open.answer;
    if (this.#open === open) this.#open = undefined;
    return answer;
  }

  /** @type {(key: string, body: object) => Promise<Answer<Report>>} */
  async #run(key, body) {
    let isStopped = false;
    const stop = () => {
      isStopped = true;
      this.abandon();
    };
    const entry = { route: this.#route, stop };
    running.add(entry);
    showRunning();
    const answer = await this.#channel.ask(body);
    running.delete(entry);
    showRunning();
    if (answer.report) this.#reports = new Map([...this.#reports.set(key, answer.report)].slice(-REPORTS_KEPT));
    return isStopped ? { problem: { kind: "stopped", message: "" } } : answer;
  }
}
