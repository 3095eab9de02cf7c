// Carries a request to `grundy serve`. The page with no server has another file of this name.

/**
 * @param {string} route
 * @param {string | undefined} body
 * @param {AbortSignal} signal
 * @returns {Promise<{ok: boolean, text: string}>}
 */
export async function send(route, body, signal) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body };
  const response = await fetch(`api/${route}`, body ? { ...post, signal } : { signal });
  return { ok: response.ok, text: await response.text() };
}
