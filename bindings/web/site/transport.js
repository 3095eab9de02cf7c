// Takes the place of the page's own transport.js where there is no server: workers answer, one request each at a time.
// Nothing can be told to a worker that computes, so to cancel a request is to end its worker.

/** @typedef {{ok: boolean, text: string}} Reply */

// The limits of `grundy serve`.
const SECONDS = 20;
const MEGABYTES = 256;
/** A request gets this many milliseconds beyond its time to say for itself how far it got. */
const GRACE = 1000;
const MOST_IDLE = 2;
/** The memory of WebAssembly never shrinks, so a worker that has come to hold more bytes is not kept. */
const MOST_HELD = 96 << 20;

/** @param {string} name */
async function load(name) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response;
}

// Both are kept, so that a new worker needs no network. Neither relies on the host to know its media type.
const parts = Promise.all([
  load("grundy.wasm").then(async (response) => WebAssembly.compile(await response.arrayBuffer())),
  load("worker.js").then(async (response) => {
    return URL.createObjectURL(new Blob([await response.text()], { type: "text/javascript" }));
  }),
]);

// Browsers offer this under HTTPS and on localhost. Without it the page works until it is loaded again.
parts.then(() => navigator.serviceWorker?.register("offline.js")).catch(console.warn);

/** @type {Worker[]} */
const idle = [];

/**
 * @param {WebAssembly.Module} module
 * @param {string} script
 */
function start(module, script) {
  const worker = new Worker(script);
  worker.postMessage(module);
  return worker;
}

/**
 * @param {string} kind
 * @param {string} message
 * @returns {Reply}
 */
function refusal(kind, message) {
  return { ok: false, text: JSON.stringify({ error: { kind, message } }) };
}

/**
 * @param {string} route
 * @param {string | undefined} body
 * @param {AbortSignal} signal
 * @returns {Promise<Reply>}
 */
export async function send(route, body, signal) {
  const loaded = await parts.catch(String);
  if (typeof loaded === "string") return refusal("internal", `the page could not be loaded whole (${loaded})`);
  signal.throwIfAborted();
  const worker = idle.pop() ?? start(...loaded);
  return new Promise((resolve, reject) => {
    /** @param {boolean} isKept */
    function release(isKept) {
      clearTimeout(deadline);
      signal.removeEventListener("abort", abort);
      worker.onmessage = worker.onerror = null;
      if (isKept && idle.length < MOST_IDLE) idle.push(worker);
      else worker.terminate();
    }
    function abort() {
      release(false);
      reject(signal.reason);
    }
    // The clock of a solver starts again for each question, and a request may ask many.
    const deadline = setTimeout(() => {
      release(false);
      resolve(refusal("time", `no answer within ${SECONDS} s`));
    }, SECONDS * 1000 + GRACE);
    signal.addEventListener("abort", abort);
    worker.onmessage = ({ data }) => {
      release(data.held <= MOST_HELD);
      resolve(data);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      release(false);
      const cause = "outgrew the memory or the stack that the browser allows, or met a bug in Grundy";
      resolve(refusal("internal", `the request ${cause} (${event.message})`));
    };
    worker.postMessage({ route, body: body ?? "", seconds: SECONDS, megabytes: MEGABYTES });
  });
}
