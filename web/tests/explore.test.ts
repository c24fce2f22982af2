// What a file cannot do: playing, changing a cell, and zooming into the tree.

import { expect, type Page } from "@playwright/test";
import { choose, drawn, octoviz, test, visit } from "./support";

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
  await expect(page.locator("#problems")).toContainText("seizures");
  await expect(toggle).toHaveAccessibleName("Play");
  await expect(page.locator("#scrubber")).toHaveValue("0");
});

test("choosing a cell by keyboard or mouse changes its energy and the fate", async ({ page }) => {
  await visit(page, { figure: "animate", preset: "blog", upright: "true", input: "123\n456\n780" });
  await drawn(page, "animate");
  await page.getByRole("button", { name: "Line 1, column 1" }).focus();
  for (const key of ["ArrowRight", "ArrowDown", "Enter", "Enter"]) await page.keyboard.press(key);
  await expect(page.locator("#input")).toHaveValue("123\n476\n780");

  await page.getByRole("button", { name: "Line 3, column 3" }).click({ modifiers: ["Shift"] });
  await expect(page.locator("#input")).toHaveValue("123\n476\n789");
  const { stdout } = octoviz(["part1", "day11.txt"], "123\n476\n789");
  await expect(page.locator("#part1")).toHaveText(stdout);
  await expect(page.locator("#hint")).toContainText("now starts at 9, not 0. Part 2");

  await page.getByRole("button", { name: "Undo changes" }).click();
  await expect(page.locator("#input")).toHaveValue("123\n456\n780");
});

test("a node tells its digits, is zoomed into and left; the search steps", async ({ page }) => {
  await visit(page, { figure: "tree" });
  await drawn(page, "octoviz tree tree.png");
  const node = page
    .locator("#hotspots")
    .getByRole("button", { name: /\b(0o)?743\b/ })
    .first();
  await node.hover();
  await expect(page.locator("#tooltip strong")).toContainText("743");
  expect(await page.locator("#tooltip div").count()).toBeGreaterThanOrEqual(8);

  await node.click();
  await drawn(page, "--from 743 ");
  await page.getByRole("button", { name: "Zoom out" }).click();
  await drawn(page, "octoviz tree tree.png");

  await choose(page, "Step by step");
  await drawn(page, "tree.gif");
  const first = await pixels(page);
  await scrubTo(page, 30, /./);
  await expect.poll(() => pixels(page)).not.toBe(first);
});
