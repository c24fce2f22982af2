// What a file cannot do: playing, changing a cell, and zooming into the tree.

import { expect, type Page } from "@playwright/test";
import {
  choose,
  copied,
  drawn,
  field,
  grid,
  node,
  octoviz,
  press,
  stall,
  test,
  visit,
} from "./support";

function pixels(page: Page): Promise<string> {
  return page.locator("#canvas").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
}

async function scrubTo(page: Page, frame: number, label: RegExp) {
  await page.locator("#scrubber").fill(String(frame));
  await expect(page.locator("#position")).toHaveText(label);
}

test("a cavern is stepped and scrubbed, by generation and by wave", async ({ page }) => {
  await visit(page, { figure: "animate", generations: "50", style: "glow", scale: "20" });
  await drawn(page, "animate");
  await page.getByRole("button", { name: "Step forward" }).click();
  await expect(page.locator("#position")).toHaveText(/^Generation 1\b/);
  const stepped = await pixels(page);

  await scrubTo(page, 40, /^Generation 40\b/);
  expect(await pixels(page)).not.toBe(stepped);
  await scrubTo(page, 2, /^Generation 2\b/);
  await page.getByRole("button", { name: "Step back" }).click();
  await expect(page.locator("#position")).toHaveText(/^Generation 1\b/);
  expect(await pixels(page)).toBe(stepped);

  await choose(page, "By wave");
  await drawn(page, "--waves");
  await scrubTo(page, 2, /^Generation 1, wave 1\b/);
});

test("it plays by itself only if that is safe and wanted", async ({ page }) => {
  const toggle = page.locator("#play");
  await visit(page, { figure: "animate", preset: "blog" });
  await drawn(page, "--preset blog");
  await expect(toggle).toHaveAccessibleName("Play");

  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.reload();
  await expect(page.locator("#scrubber")).toHaveValue(/\d\d/);
  await expect(toggle).toHaveAccessibleName("Pause");

  await visit(page, { figure: "animate", start: "1000", delay: "20", scale: "60" });
  await drawn(page, "--delay 20");
  await expect(page.locator("#warnings")).toContainText("seizures");
  await expect(toggle).toHaveAccessibleName("Play");
  await expect(page.locator("#scrubber")).toHaveValue("0");
});

test("choosing a cell by keyboard or mouse changes its energy and the fate", async ({ page }) => {
  await visit(page, { figure: "animate", preset: "blog", upright: "true", input: "123\n456\n780" });
  await drawn(page, "animate");
  await page.getByRole("button", { name: /^\w+ 1, column 1$/ }).focus();
  for (const key of ["ArrowRight", "ArrowDown", "Enter", "Enter"]) await page.keyboard.press(key);
  await expect(page.locator("#input")).toHaveValue("123\n476\n780");

  await page.getByRole("button", { name: /^\w+ 3, column 3$/ }).click({ modifiers: ["Shift"] });
  await expect(page.locator("#input")).toHaveValue("123\n476\n789");
  const { stdout } = octoviz(["part1", "day11.txt"], "123\n476\n789");
  await expect(page.locator("#part1")).toHaveText(stdout);
  await expect(page.locator("#hint")).toContainText("now starts at 9, not 0. Part 2");

  await press(page, "Undo that");
  await expect(page.locator("#input")).toHaveValue("123\n476\n780");
  await page.keyboard.press("ControlOrMeta+z");
  await press(page, "Undo");
  await expect(page.locator("#input")).toHaveValue("123\n456\n780");
});

test("a node tells its digits, is zoomed into and left; the search steps", async ({ page }) => {
  await visit(page, { figure: "tree" });
  await drawn(page, "octoviz tree tree.png");
  await node(page, "743").hover();
  await expect(page.locator("#tooltip strong")).toContainText("743");
  expect(await page.locator("#tooltip div").count()).toBeGreaterThanOrEqual(8);

  await node(page, "743").click();
  await drawn(page, "--from 743 ");
  await page.getByRole("button", { name: "Zoom out" }).click();
  await drawn(page, "octoviz tree tree.png");

  await choose(page, "Step by step");
  await drawn(page, "tree.gif");
  const first = await pixels(page);
  await scrubTo(page, 30, /./);
  await expect.poll(() => pixels(page)).not.toBe(first);
});

test("it does not play by itself when the check for seizures gave up", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  const long = { delay: "40", scale: "40", start: "500", every: "150005", generations: "9000300" };
  await visit(page, { figure: "animate", format: "gif", ...long });
  await drawn(page, "--every 150005");
  expect(await page.locator("#play").getAttribute("aria-label")).toBe("Play");
  expect(await page.locator("#scrubber").inputValue()).toBe("0");
});

test("a far seek shows progress, and can be cancelled and started again", async ({ page }) => {
  await visit(page, { figure: "animate", generations: "5000", scale: "2", input: grid(1, 20) });
  await drawn(page, "--generations 5000");
  const release = await stall(page, "frame");
  await page.locator("#scrubber").fill("5000");
  await page.locator("#seeking").getByRole("button", { name: "Cancel" }).click();
  await expect(page.locator("#scrubber")).toHaveValue("0");
  await release();
  await page.locator("#seeking").getByRole("button", { name: "Start again" }).click();
  await expect(page.locator("#position")).toHaveText(/^Generation 5,000\b/);
  await expect(page.locator("progress[aria-label=Seeking]")).toBeHidden();
  await press(page, "Step back");
  await expect(page.locator("#position")).toHaveText(/^Generation 4,999\b/);
});

test("a dead end says what had to be printed", async ({ page }) => {
  await visit(page, { figure: "tree" });
  await page.locator("#hotspots").getByRole("button", { name: "dead end" }).first().hover();
  await expect(page.locator("#tooltip")).toContainText(/(must|had to) print \d/);
});

test("the nodes of a crowded tree can be pointed at", async ({ page }) => {
  await visit(page, { figure: "tree", repeats: "all", input: "2,4,1,0,7,5,4,1,0,3,1,5,5,5,3,0" });
  await page.locator("#hotspots").getByRole("button").last().hover();
  await expect(page.locator("#tooltip")).toContainText("5607076324567343: a larger solution");
});

test("a paused search can be pointed at, as far as it has come", async ({ page }) => {
  await visit(page, { figure: "tree", format: "gif", depth: "4" });
  await drawn(page, "tree.gif");
  const nodes = page.locator("#hotspots button:visible");
  const last = Number(await page.locator("#scrubber").getAttribute("max"));
  await page.locator("#scrubber").fill(String(last));
  await expect(node(page, "746")).toBeVisible();
  await page.locator("#scrubber").fill(String(last >> 2));
  await expect(node(page, "746")).toBeHidden();
  await nodes.last().hover();
  await expect(page.locator("#tooltip")).toContainText("print");
});

test("with No answer, neither the command nor a link holds its digits", async ({ page }) => {
  const digits = (265652340990875).toString(8).slice(0, 15);
  await visit(page, { figure: "tree" });
  await node(page, digits).click();
  await drawn(page, `--from ${digits}`);
  await (await field(page, "no-answer")).check();
  await drawn(page, "--no-answer");
  const texts = [await copied(page, "command"), await copied(page, "link"), page.url()];
  expect(texts.join()).not.toContain(digits.slice(0, 8));
});
