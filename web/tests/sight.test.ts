// What matters is in view, and stays where the pointer is.

import { expect, type Page } from "@playwright/test";
import { choose, drawn, field, grid, paste, scratch, stall, test, visit } from "./support";

async function expectInView(page: Page, ...selectors: string[]) {
  for (const selector of selectors) {
    await expect(page.locator(selector)).toBeInViewport({ ratio: 0.99, timeout: 5000 });
  }
}

test("at 1280x800 the cavern and the tree fit with their players", async ({ page }) => {
  await visit(page);
  await drawn(page, "animate");
  await expectInView(page, "#canvas", "#player", "#input", "#part2", "#download");
  await choose(page, "Day 17 search");
  await choose(page, "Step by step");
  await drawn(page, "tree.gif");
  await expectInView(page, "#canvas", "#player");
});

test("at 1366x650 both answers are in view, and no notice covers anything", async ({ page }) => {
  await page.setViewportSize({ width: 1366, height: 650 });
  await visit(page, { figure: "tree", from: "3", for: "0" });
  await expect(page.locator("#mismatch")).toBeVisible();
  await expect(page.locator("#part2")).toHaveText(/\d/);
  await expectInView(page, "#part1", "#part2", "#part2-note", "footer", "#download", "#mismatch");
  const tray = await page.locator("#tray").boundingBox();
  for (const other of await page.locator("#answers, footer, #stage, .choices").all()) {
    const box = await other.boundingBox();
    if (!box || !tray) throw new Error("it is not shown");
    const isBeside = box.x + box.width <= tray.x || tray.x + tray.width <= box.x;
    expect(isBeside || box.y + box.height <= tray.y).toBe(true);
  }
});

test("Cancel is one Tab from Download", async ({ page }) => {
  await visit(page, { figure: "animate", generations: "2" });
  await drawn(page, "animate");
  await stall(page, "write");
  await page.locator("#download").press("Enter");
  const cancel = page.getByRole("button", { name: "Cancel" });
  await expect(cancel).toBeVisible();
  await page.keyboard.press("Tab");
  await expect(cancel).toBeFocused({ timeout: 5000 });
});

test("a click lands although a redraw comes during it", async ({ page }) => {
  await visit(page, { figure: "animate", generations: "2", scale: "40", input: "12\n34" });
  await drawn(page, "day11.txt");
  const release = await stall(page, "open");
  await page.locator("#setting-generations").fill("3");
  await page.locator("#hotspots button").first().hover();
  await page.mouse.down();
  await release();
  await drawn(page, "--generations 3");
  await page.mouse.up();
  await expect(page.locator("#input")).toHaveValue("22\n34");
});

test("the marked line of a long input is scrolled to", async ({ page }) => {
  await visit(page, { figure: "chart" });
  await drawn(page, "chart");
  const rows = Array.from({ length: 80 }, (_, row) => (row === 40 ? "12x45" : "12345"));
  await page.locator("#input").focus();
  await paste(page, rows.join("\n"));
  await expect(page.locator("#input-problem")).toContainText(/line 41/i);
  await expectInView(page, "#mirror mark");
});

test("a refused file is not blamed on the input that stays", async ({ page }) => {
  await visit(page, { figure: "chart" });
  await drawn(page, "chart");
  await page.locator("#picker").setInputFiles(scratch("huge.txt", grid(1, 600)));
  await expect(page.getByText("huge.txt")).toBeInViewport();
  await expect(page.locator("#input")).toHaveAttribute("aria-invalid", "false");
  await choose(page, "Filmstrip");
  await expect(page.getByText("huge.txt")).toBeHidden();
});

test.describe("a phone", () => {
  test.use({ viewport: { width: 390, height: 664 }, isMobile: true, hasTouch: true });

  test("has the picture and its player on its first screen", async ({ page }) => {
    await visit(page);
    await drawn(page, "animate");
    await expectInView(page, "#canvas", "#player");
  });

  test("shows a search step by step at full width, with its whole line", async ({ page }) => {
    await visit(page, { figure: "tree", preset: "phone" });
    await drawn(page, "tree.png");
    await choose(page, "Step by step");
    await drawn(page, "tree.gif");
    expect((await page.locator("#canvas").boundingBox())?.width).toBe(390);
    await page.locator("#canvas").evaluate((canvas) => canvas.scrollIntoView());
    const line = page.locator("#position");
    for (const frame of [3, 20, 40]) {
      const before = await line.textContent();
      await page.locator("#scrubber").fill(String(frame));
      await expect(line).not.toHaveText(before ?? "");
      expect(await line.evaluate((it) => it.scrollHeight <= it.clientHeight)).toBe(true);
      await expectInView(page, "#player");
    }
  });

  test("keeps the picture under the finger while the answers and hints change", async ({
    page,
  }) => {
    await visit(page, { figure: "animate", preset: "phone", generations: "10" });
    await drawn(page, "animate");
    const cell = page.locator("#hotspots button").nth(44);
    await cell.scrollIntoViewIfNeeded();
    const place = () => cell.evaluate((button) => button.getBoundingClientRect().y + scrollY);
    const before = await place();
    for (let tap = 0; tap < 20; tap++) {
      const text = await page.locator("#input").inputValue();
      await cell.tap();
      await expect(page.locator("#input")).not.toHaveValue(text);
      await drawn(page, "day11-edited.txt");
      await expect(page.locator("#hint")).toContainText("Part 2");
      expect(await place()).toBeCloseTo(before, 1);
      if ((await page.locator("#part2").textContent()) === "Never") return;
    }
    throw new Error("part 2 never grew");
  });

  test("shows errors, progress and Cancel with the field in use", async ({ page }) => {
    await visit(page, { figure: "animate", generations: "3" });
    await drawn(page, "animate");
    const delay = await field(page, "delay");
    await delay.evaluate((element) => element.scrollIntoView({ block: "center" }));
    await delay.fill("25");
    await expect(page.getByText("cannot hold 25 ms")).toBeInViewport();
    await stall(page, "open");
    await delay.fill("50");
    await expect(page.getByRole("button", { name: "Cancel" })).toBeInViewport();
  });
});
