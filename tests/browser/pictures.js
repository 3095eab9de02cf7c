// Makes the pictures in the README: `npm run pictures`.

import { execFileSync } from "node:child_process";
import path from "node:path";
import { GRUNDY, ROOT, link, startBrowser, startServer } from "./support.js";

const folder = path.join(ROOT, "docs/images");
execFileSync(GRUNDY, ["table", "kayles", "--to", "160", "--plot", path.join(folder, "plot.png")]);

const [server, browser] = await Promise.all([startServer(), startBrowser()]);
try {
  const page = await browser.newPage({ viewport: { width: 1220, height: 400 }, deviceScaleFactor: 1.5 });
  await page.goto(server.address + link({ position: "3 5 9", language: "en", theme: "light" }));
  await page.getByRole("button", { name: "Hint" }).click();
  await page.locator(".spot.marked").first().waitFor();
  await page.screenshot({ path: path.join(folder, "page.png"), fullPage: true, animations: "disabled" });
} finally {
  await browser.close();
  server.stop();
}
