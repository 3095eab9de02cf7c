// Requests to the server. Nothing else in the page knows how they travel.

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
 * One question at a time. A new one abandons the last, which makes the server cancel its job.
 * @template Report
 */
export class Channel {
  #last = new AbortController();
  #path;

  /** @param {string} route Such as "play". */
  constructor(route) {
    this.#path = `api/${route}`;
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
    const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
    try {
      const response = await fetch(this.#path, body ? { ...post, signal } : { signal });
      const answer = parseExactly(await response.text());
      if (signal.aborted) return {};
      return response.ok ? { report: answer } : { problem: answer.error };
    } catch {
      return signal.aborted ? {} : { problem: { kind: "offline", message: "" } };
    }
  }
}
