// What a visitor downloads.

import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { choose, drawn, test, visit } from "./support";

test("the page ships its notices", () => {
  const files = readdirSync(resolve(import.meta.dirname, "../dist"));
  expect(files).toEqual(expect.arrayContaining(["NOTICES.txt", "LICENSE-DEJAVU"]));
});

test("both puzzles are drawn for at most 1.5 MB gzipped", async ({ page, request }) => {
  const urls: string[] = [];
  page.on("request", (asked) => asked.url().startsWith("http") && urls.push(asked.url()));
  await visit(page);
  await drawn(page, "animate");
  await choose(page, "Day 17 search");
  await drawn(page, "tree");

  expect(urls.filter((url) => url.endsWith(".wasm"))).toHaveLength(1);
  let bytes = 0;
  for (const url of urls) bytes += gzipSync(await (await request.get(url)).body()).length;
  console.log(`the first load is ${bytes} bytes gzipped`);
  expect(bytes).toBeLessThanOrEqual(1_500_000);
});
