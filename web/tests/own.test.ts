// The user's own input changes only when they change it, and what is saved is what was chosen.

import { expect, type Page } from "@playwright/test";
import {
  choose,
  download,
  drawn,
  field,
  grid,
  paste,
  press,
  refused,
  SMALL_PROGRAM,
  scratch,
  test,
  visit,
} from "./support";

const [MINE, FRIENDS] = [grid(1), grid(3)];
const CAVERN = { figure: "animate", generations: "2", scale: "12", upright: "true" };

const holds = (page: Page, text: string) =>
  expect(page.locator("#input")).toHaveValue(text, { timeout: 5000 });

async function startWithMine(page: Page) {
  await visit(page, CAVERN);
  await page.locator("#input").fill(MINE);
  await drawn(page, "day11.txt");
}

test("a program pasted over a friend's grid leaves one's own grid", async ({ page }) => {
  await startWithMine(page);
  await visit(page, { ...CAVERN, input: FRIENDS });
  await holds(page, FRIENDS);
  await page.locator("#input").fill(SMALL_PROGRAM);
  await drawn(page, "day17.txt");
  await choose(page, "Day 11 cavern");
  await holds(page, MINE);
});

test("a program typed over the Day 17 box leaves the grid alone", async ({ page }) => {
  await startWithMine(page);
  await choose(page, "Day 17 search");
  await page.locator("#input").selectText();
  // The first digit alone is a valid grid, and the page has time to read it.
  await page.keyboard.type("0");
  await expect(page.locator("#stage")).not.toHaveAttribute("data-state", "drawing");
  await page.keyboard.type(",3,5,4,3,0");
  await expect(page.locator("#part2")).toHaveText("117440");
  await choose(page, "Day 11 cavern");
  await holds(page, MINE);
});

test("a program typed over the Day 11 box can be moved, which restores the grid", async ({
  page,
}) => {
  await startWithMine(page);
  await page.locator("#input").selectText();
  await page.keyboard.type("0,3,5,4,3,0");
  await press(page, "Move it to Day 17");
  await expect(page.locator("#part2")).toHaveText("117440");
  await choose(page, "Day 11 cavern");
  await holds(page, MINE);
});

test("a one-line program replaces the last input, unless it completes it", async ({ page }) => {
  await visit(page, { figure: "tree" });
  await page.locator("#input").fill(SMALL_PROGRAM);
  await drawn(page, "day17.txt");
  await paste(page, "0,1,5,4,3,0");
  await holds(page, "0,1,5,4,3,0");

  await page.locator("#input").fill("Register A: 7\nProgram: ");
  await paste(page, "0,3,5,4,3,0");
  await holds(page, "Register A: 7\nProgram: 0,3,5,4,3,0");
});

test("after a cell is edited, the command names a new file", async ({ page }) => {
  await visit(page, CAVERN);
  await drawn(page, "animate");
  await page.locator("#picker").setInputFiles(scratch("day11.txt", MINE));
  await drawn(page, "day11.txt");
  await page.locator("#hotspots button").first().click();
  await drawn(page, "day11-edited.txt");
  const { name, bytes } = await download(page, "Save your input");
  expect([name, bytes.toString()]).toEqual([
    "day11-edited.txt",
    await page.locator("#input").inputValue(),
  ]);
});

test("one of our own pictures is not taken for an input", async ({ page }) => {
  await visit(page, { figure: "tree", input: SMALL_PROGRAM, depth: "2" });
  await drawn(page, "tree.png");
  const { name, bytes } = await download(page);
  await page.locator("#picker").setInputFiles(scratch(name, bytes));
  await expect(page.locator("#not-taken")).toContainText("this is a picture");
  await holds(page, SMALL_PROGRAM);
});

test("a refused option is left out, and the others still apply", async ({ page }) => {
  await visit(page, CAVERN);
  await drawn(page, "animate.gif");
  await (await field(page, "mark")).fill("x");
  await refused(page);
  await choose(page, "WebP");
  const { name, bytes } = await download(page);
  expect([name, bytes.toString("latin1", 8, 12)]).toEqual(["animate.webp", "WEBP"]);
  await expect(page.locator("#download-result")).toContainText("without “Marks”");
});

test("None is said only where it is proved", async ({ page }) => {
  await visit(page, { figure: "trace", input: "0,1,5,4,3,0" });
  await expect(page.locator("#part2")).toHaveText("None");
  await expect(page.locator("#part1")).toHaveText("Unknown");
  await expect(page.locator("#part1-note")).toContainText("Register A");

  // The search gives up on this one, as it cannot rule out every length of A.
  await page.locator("#input").fill("7,2,4,0,5,6,6,6,4,0,0,6,3,0");
  await expect(page.locator("#part2")).toHaveText("Undecided");
});

test("links with settings that were since retired still open", async ({ page }) => {
  await visit(page, { ...CAVERN, careful: "true" });
  await drawn(page, "animate.gif");
  await visit(page, { figure: "chart", format: "png", delay: "50", plays: "2", theme: "dark" });
  await drawn(page, "octoviz chart --theme dark chart.png");
});
