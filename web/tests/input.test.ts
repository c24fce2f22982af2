// Inputs: telling the puzzles apart, their answers, and what is said of a bad one.

import { expect, type Page } from "@playwright/test";
import {
  choose,
  drawn,
  example,
  octoviz,
  paste,
  SMALL_PROGRAM,
  scratch,
  test,
  visit,
} from "./support";

async function expectAnswersOf(page: Page, input: string) {
  for (const part of ["part1", "part2"]) {
    const { stdout } = octoviz([part, "day11.txt"], input);
    expect(stdout).toMatch(/^\d/);
    await expect(page.locator(`#${part}`)).toHaveText(stdout);
  }
}

test("it opens on a solved example of each puzzle, with all its figures", async ({ page }) => {
  await visit(page);
  for (const [puzzle, command] of [
    ["Day 11 cavern", "octoviz animate"],
    ["Day 17 search", "octoviz tree"],
  ] as const) {
    await choose(page, puzzle);
    await drawn(page, command);
    await expectAnswersOf(page, await page.locator("#input").inputValue());
    const isPainted = (canvas: HTMLCanvasElement) =>
      canvas.width > 0 && canvas.getContext("2d")?.getImageData(0, 0, 1, 1).data[3] === 255;
    for (const thumbnail of await page.locator("#gallery canvas").all()) {
      await expect.poll(() => thumbnail.evaluate(isPainted)).toBe(true);
    }
  }
});

test("a paste, a picked file and a drop each show their own puzzle", async ({ page }) => {
  await visit(page);
  await drawn(page, "animate");

  await page.locator("#input").focus();
  await paste(page, SMALL_PROGRAM);
  await drawn(page, "day17.txt tree.png");
  await expect(page.locator("#part2")).toHaveText("117440");

  const utf16 = Buffer.from(`\ufeff${example("cavern.txt").replaceAll("\n", "\r\n")}`, "utf16le");
  await page.locator("#picker").setInputFiles(scratch("my grid.txt", utf16));
  await drawn(page, "'my grid.txt' animate.gif");
  await expectAnswersOf(page, example("cavern.txt"));

  const dataTransfer = await page.evaluateHandle((text) => {
    const dropped = new DataTransfer();
    dropped.items.add(new File([text], "restless.txt"));
    return dropped;
  }, example("restless.txt"));
  await page.dispatchEvent("body", "drop", { dataTransfer });
  await expect(page.locator("#part2")).toHaveText("Never");

  await choose(page, "Day 17 search");
  await expect(page.locator("#input")).toHaveValue(SMALL_PROGRAM);
});

test("a bad input has the binary's message and its line marked, and is kept", async ({ page }) => {
  await visit(page);
  await drawn(page, "animate");
  const bad = "73915\n\n12x45\n48260";
  const { stderr } = octoviz(["explain", "day11.txt"], bad);
  await page.locator("#picker").setInputFiles(scratch("day11.txt"));
  await expect(page.locator("#input-problem")).toContainText(stderr.replace("error: ", ""));
  await expect(page.locator("#mirror mark")).toHaveText("12x45");
  await expect(page.locator("#part1")).toHaveText("–");
  await expect(page.locator("#download")).toBeDisabled();

  await choose(page, "Day 17 search");
  await drawn(page, "tree");
  await choose(page, "Day 11 cavern");
  await expect(page.locator("#input")).toHaveValue(bad);

  await page.locator("#input").fill(bad.replace("x", "3"));
  await drawn(page, "day11.txt animate.gif");
  await expect(page.locator("#input-problem")).toBeEmpty();
});

test("an input among notes is read in silence", async ({ page }) => {
  await visit(page);
  const wrapped = `My input:\n\n${example("cavern.txt")}`;
  await page.locator("#input").fill(wrapped);
  await expectAnswersOf(page, wrapped);
  await expect(page.locator("#input-problem")).toBeEmpty();
});
