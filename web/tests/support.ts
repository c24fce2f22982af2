// What the tests share: a page that must stay at home and throw nothing, and the binary to compare with.

import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { test as base, expect, type Page } from "@playwright/test";

const PROJECT = resolve(import.meta.dirname, "../..");
export const BINARY = resolve(process.env.OCTOVIZ ?? join(PROJECT, "target/release/octoviz"));

export function example(name: string): string {
  return readFileSync(join(PROJECT, "examples/inputs", name), "utf8");
}

export const test = base.extend({
  page: async ({ page, context, baseURL }, use) => {
    const faults: string[] = [];
    context.on("request", (request) => {
      const url = request.url();
      if (!url.startsWith(`${baseURL}`) && !url.startsWith("blob:"))
        faults.push(`asked for ${url}`);
      if (url.includes("?") || request.method() !== "GET") faults.push(`sent data to ${url}`);
    });
    page.on("pageerror", (error) => faults.push(`threw ${error}`));
    page.on("console", (line) => line.type() === "error" && faults.push(`logged ${line.text()}`));
    await use(page);
    expect(faults).toEqual([]);
  },
});

/** Opens the page with these fields in its address. */
export async function visit(page: Page, fields: Record<string, string> = {}) {
  await page.goto(`./#${new URLSearchParams(fields)}`);
}

/** Waits for the picture whose command holds these words. */
export async function drawn(page: Page, words: string) {
  await expect(page.locator("#command")).toContainText(words);
  await expect(page.locator("#stage")).toHaveAttribute("data-state", "ready");
}

export async function choose(page: Page, name: string) {
  await page.getByRole("radio", { name, exact: true }).check();
}

export async function copied(page: Page, what: string): Promise<string> {
  await page.evaluate(() => navigator.clipboard.writeText(""));
  await page.getByRole("button", { name: `Copy ${what}` }).click();
  const read = () => page.evaluate(() => navigator.clipboard.readText());
  await expect.poll(read).not.toBe("");
  return read();
}

export async function download(page: Page, button = "Download") {
  const started = page.waitForEvent("download");
  await page.getByRole("button", { name: button }).click();
  const file = await started;
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}

/** A path in this test's own folder. */
export function scratch(name: string, contents?: string | Buffer): string {
  const path = test.info().outputPath(name);
  mkdirSync(dirname(path), { recursive: true });
  if (contents !== undefined) writeFileSync(path, contents);
  return path;
}

/** Runs a command line as a user would, in this test's folder. */
export function shell(line: string) {
  const env = { ...process.env, PATH: dirname(BINARY) + delimiter + process.env.PATH };
  execFileSync("sh", ["-c", line], { cwd: dirname(scratch("any")), env, stdio: "pipe" });
}

/** What the binary prints when it is given `input` as day11.txt. */
export function octoviz(words: string[], input: string) {
  const cwd = dirname(scratch("day11.txt", input));
  const { stdout, stderr } = spawnSync(BINARY, words, { cwd, encoding: "utf8" });
  return { stdout: stdout.trim(), stderr: stderr.trim() };
}
