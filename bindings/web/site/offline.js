// A service worker that keeps one whole version of the page, so that it opens with no network.
// scripts/site puts VERSION and FILES in front. A browser installs it anew when they change.

/* global VERSION, FILES */

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// Other pages on this host share its caches.
const PREFIX = `grundy ${scope.registration.scope} `;
const CACHE = PREFIX + VERSION;

async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll(["./", ...FILES].map((name) => new Request(name, { cache: "no-cache" })));
  await scope.skipWaiting();
}

async function dropOlder() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
}

/** @param {Request} request */
async function answer(request) {
  // Some hosts redirect index.html to its folder, and a page cannot be opened from a stored redirect.
  const wanted = request.url.replace(/\/index\.html(?=$|[?#])/, "/");
  return (await caches.match(wanted, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true })) ?? fetch(request);
}

scope.addEventListener("install", (event) => event.waitUntil(install()));
scope.addEventListener("activate", (event) => event.waitUntil(dropOlder()));
scope.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
