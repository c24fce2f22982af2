// Drives web/dist, served from a subfolder as a host might, in the Chromium that is on the PATH.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const HOST = `127.0.0.1:${process.env.PORT ?? 8471}`;

function chromium(): string {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const found = process.env.CHROMIUM ?? folders.map((at) => join(at, "chromium")).find(existsSync);
  if (!found) throw new Error("put chromium on the PATH, or name it in CHROMIUM");
  return found;
}

export default defineConfig({
  testDir: "tests",
  projects: [
    { name: "page", testMatch: "*.test.ts" },
    { name: "live", testMatch: "*.live.ts" },
    { name: "bench", testMatch: "*.bench.ts" },
    { name: "screenshot", testMatch: "*.shot.ts" },
  ],
  reporter: "list",
  forbidOnly: true,
  fullyParallel: true,
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 30_000 },
  webServer: {
    command: `node_modules/.bin/esbuild --servedir=. --serve=${HOST} --log-level=warning`,
    url: `http://${HOST}/dist/`,
  },
  use: {
    baseURL: `http://${HOST}/dist/`,
    viewport: { width: 1280, height: 800 },
    reducedMotion: "reduce",
    permissions: ["clipboard-read", "clipboard-write"],
    launchOptions: {
      executablePath: chromium(),
      args: [
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
      ],
    },
  },
});
