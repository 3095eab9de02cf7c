// Requests to the library. Only transport.js knows how they travel.

import { send } from "./transport.js";

/** @typedef {import("./reports.js").Problem} Problem */

const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/**
 * Parses JSON, keeping an integer beyond 2^53 as its digits, which `JSON.parse` would round.
 * @param {string} text
 */
export function parseExactly(text) {
  /** @param {string} token */
  const isLong = (token) => /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token));
  return JSON.parse(text.replace(TOKEN, (token) => (isLong(token) ? `"${token}"` : token)));
}

/**
 * One question at a time. A new one abandons the last, which cancels its job.
 * @template Report
 */
export class Channel {
  #last = new AbortController();
  #route;

  /** @param {string} route Such as "play". */
  constructor(route) {
    this.#route = route;
  }

  abandon() {
    this.#last.abort();
  }

  /**
   * @param {object} [body]
   * @returns {Promise<{report?: Report, problem?: Problem}>} Neither, if the question was abandoned.
   */
  async ask(body) {
    this.abandon();
    const { signal } = (this.#last = new AbortController());
    try {
      const response = await send(this.#route, body && JSON.stringify(body), signal);
      const answer = parseExactly(response.text);
      if (signal.aborted) return {};
      return response.ok ? { report: answer } : { problem: answer.error };
    } catch {
      return signal.aborted ? {} : { problem: { kind: "offline", message: "" } };
    }
  }
}
