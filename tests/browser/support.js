// Starts `grundy serve` and a headless Chromium. GRUNDY names the binary, and CHROMIUM a browser that is not on PATH.
// If SITE names a folder from scripts/site, Python serves that instead.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const GRUNDY = path.resolve(process.env.GRUNDY ?? path.join(ROOT, "target/release/grundy"));
export const SITE = process.env.SITE;

function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  const found = process.env.CHROMIUM ?? candidates.find((candidate) => existsSync(candidate));
  if (!found) throw new Error("no Chromium is on PATH; install one, or name it in CHROMIUM");
  return found;
}

/**
 * Serves the folder above the site, so that the page is not at the root of its host.
 * @param {string} site
 */
async function startHost(site) {
  const words = ["-u", "-m", "http.server", "0", "--bind", "127.0.0.1", "--directory", path.dirname(site)];
  const host = spawn("python3", words, { stdio: ["ignore", "pipe", "ignore"] });
  await once(host, "spawn");
  process.on("exit", () => host.kill());
  for await (const line of createInterface(host.stdout)) {
    return { address: `${/http:[^)]*/.exec(line)}${path.basename(site)}/`, stop: () => host.kill() };
  }
  throw new Error("http.server ended without an address");
}

/** @param {string[]} flags */
export async function startServer(...flags) {
  if (SITE) return startHost(path.resolve(SITE));
  const server = spawn(GRUNDY, ["serve", "--port", "0", "--json", ...flags], { stdio: ["ignore", "pipe", "inherit"] });
  await once(server, "spawn");
  process.on("exit", () => server.kill());
  for await (const line of createInterface(server.stdout)) {
    return { address: String(JSON.parse(line).address), stop: () => server.kill() };
  }
  throw new Error("grundy serve ended without an address");
}

export function startBrowser() {
  const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];
  return chromium.launch({ executablePath: findChromium(), args });
}

/**
 * The part of an address that holds this state.
 * @param {Record<string, string>} fields
 */
export function link(fields) {
  return `#${new URLSearchParams({ v: "1", ...fields })}`;
}
