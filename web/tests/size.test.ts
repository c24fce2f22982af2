// What a visitor downloads.

import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "@playwright/test";

const DIST = resolve(import.meta.dirname, "../dist");

test("the page ships its notices, and is at most 1.5 MB gzipped", () => {
  const files = readdirSync(DIST);
  expect(files).toEqual(expect.arrayContaining(["NOTICES.txt", "LICENSE-DEJAVU"]));
  let bytes = 0;
  for (const file of files) bytes += gzipSync(readFileSync(join(DIST, file))).length;
  expect(bytes).toBeLessThanOrEqual(1_500_000);
});
