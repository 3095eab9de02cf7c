// Prints how long the page takes from its address to a board that can be played, each time in a fresh profile.

import { startBrowser, startServer } from "./support.js";

const [server, browser] = await Promise.all([startServer(), startBrowser()]);
const times = [];
while (times.length < 7) {
  const context = await browser.newContext();
  const page = await context.newPage();
  await page.goto(server.address, { waitUntil: "commit" });
  const ready = await page.waitForFunction(() => document.querySelector(".spot") && performance.now());
  times.push(Math.round(Number(await ready.jsonValue())));
  await context.close();
}
console.log(`${times.sort((one, other) => one - other).join(", ")} ms`);
await browser.close();
server.stop();
