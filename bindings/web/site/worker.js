// Runs the library. The first message is the compiled module, and each later one a request.

/**
 * @typedef {object} Library
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} reserve
 * @property {(seconds: number, megabytes: number) => void} answer
 */

/** @type {Library} */
let library;

/**
 * An address comes as a signed number.
 * @param {number} address
 * @param {number} length
 */
const bytes = (address, length) => new Uint8Array(library.memory.buffer, address >>> 0, length);

/** @type {(address: number, length: number) => string} */
const text = (address, length) => new TextDecoder().decode(bytes(address, length));

const host = {
  now: () => performance.now(),
  /** @type {(isAnswer: number, address: number, length: number) => void} */
  reply(isAnswer, address, length) {
    postMessage({ ok: Boolean(isAnswer), text: text(address, length), held: library.memory.buffer.byteLength });
  },
  /** @type {(address: number, length: number) => void} */
  complain: (address, length) => console.error(text(address, length)),
};

onmessage = ({ data }) => {
  if (data instanceof WebAssembly.Module) {
    library = /** @type {Library} */ (new WebAssembly.Instance(data, { host }).exports);
    return;
  }
  const request = new TextEncoder().encode(`${data.route}\n${data.body}`);
  bytes(library.reserve(request.length), request.length).set(request);
  library.answer(data.seconds, data.megabytes);
};
