// What the tests share: a page that fails on any outside request or error, and the binary to compare with.

import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

const PROJECT = resolve(import.meta.dirname, "../..");
export const BINARY = resolve(process.env.OCTOVIZ ?? join(PROJECT, "target/release/octoviz"));

export function example(name: string): string {
  return readFileSync(join(PROJECT, "examples/inputs", name), "utf8");
}

/** The puzzle's own small example, and a program whose tree has the prefix 3. */
export const SMALL_PROGRAM =
  "Register A: 2024\nRegister B: 0\nRegister C: 0\n\nProgram: 0,3,5,4,3,0";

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
    page.on("console", (line) => {
      // Some tests make a fetch fail.
      const isFault = line.type() === "error" && !line.text().startsWith("Failed to load resource");
      if (isFault) faults.push(`logged ${line.text()}`);
    });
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

export async function refused(page: Page) {
  await expect(page.locator("#stage")).toHaveAttribute("data-state", "refused");
}

/** A setting's field, after opening its group. */
export async function field(page: Page, name: string): Promise<Locator> {
  const found = page.locator(`#setting-${name}`);
  await found.evaluate((element) => element.closest("details")?.setAttribute("open", ""));
  return found;
}

/** The node of the tree with this octal prefix. */
export function node(page: Page, prefix: string): Locator {
  const name = new RegExp(`^\\D*(0o)?${prefix}\\b`);
  return page.locator("#hotspots").getByRole("button", { name }).first();
}

export async function press(page: Page, name: string) {
  await page.getByRole("button", { name, exact: true }).click();
}

/** Pastes into whatever has the focus. */
export async function paste(page: Page, text: string) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("ControlOrMeta+v");
}

/** A grid that is the same on every run. */
export function grid(seed: number, side = 10): string {
  const next = random(seed);
  const row = () => Array.from({ length: side }, () => next(10)).join("");
  return Array.from({ length: side }, row).join("\n");
}

/** Park and Miller's generator. It gives whole numbers below a bound. */
export function random(seed: number): (below: number) => number {
  let state = seed * 7919 + 1;
  return (below) => {
    state = (state * 48271) % 2147483647;
    return state % below;
  };
}

/** Delays the workers' calls of one method, as if they were slow. Call the result to release them. */
export async function stall(page: Page, method: string): Promise<() => Promise<void>> {
  const release = await page.evaluateHandle((method) => {
    const { postMessage } = Worker.prototype;
    const held: (() => void)[] = [];
    Worker.prototype.postMessage = function (message) {
      const send = () => postMessage.call(this, message);
      if (message.call?.method === method) held.push(send);
      else send();
    };
    return () => {
      Worker.prototype.postMessage = postMessage;
      for (const send of held) send();
    };
  }, method);
  return () => release.evaluate((run) => run());
}

export async function choose(page: Page, name: string) {
  await page.getByRole("radio", { name, exact: true }).check();
}

export async function copied(page: Page, what: string): Promise<string> {
  await page.evaluate(() => navigator.clipboard.writeText(""));
  await page.getByRole("button", { name: `Copy ${what}`, exact: true }).click();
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
