// Starts `grundy serve` and a headless Chromium. GRUNDY names the binary, and CHROMIUM a browser that is not on PATH.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const GRUNDY = path.resolve(process.env.GRUNDY ?? path.join(ROOT, "target/release/grundy"));

function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  const found = process.env.CHROMIUM ?? candidates.find((candidate) => existsSync(candidate));
  if (!found) throw new Error("no Chromium is on PATH; install one, or name it in CHROMIUM");
  return found;
}

/** @param {string[]} flags */
export async function startServer(...flags) {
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
