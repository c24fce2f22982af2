// Handling a live figure: what must not change its step, and what must not be covered.

import { expect, type Page } from "@playwright/test";
import { type Box, boxOf, centre, distance, figure, host, pixelsIn, settled } from "./figures";
import { test } from "./support";

const CAVERN = "animate --generations 100 cavern.txt";
const label = (page: Page) => page.locator(".ov-label");

const overlaps = (one: Box, other: Box) =>
  Math.min(one.x + one.width, other.x + other.width) > Math.max(one.x, other.x) &&
  Math.min(one.y + one.height, other.y + other.height) > Math.max(one.y, other.y);

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true });

  async function swipe(
    page: Page,
    { x, y }: { x: number; y: number },
    across: number,
    down: number,
  ) {
    const session = await page.context().newCDPSession(page);
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
    for (let tenth = 1; tenth <= 10; tenth++) {
      const touchPoints = [{ x: x + (across * tenth) / 10, y: y + (down * tenth) / 10 }];
      await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints });
    }
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  for (const command of [CAVERN, "tree --first program.txt"]) {
    test(`a scroll keeps the step of ${command}, and a drag changes it`, async ({ page }) => {
      await host(page, `${figure(command)}<div style="height:200vh"></div>`);
      const before = (await label(page).textContent()) ?? "";
      await swipe(page, await centre(page.getByRole("slider")), 6, -150);
      await expect.poll(() => page.evaluate("scrollY")).toBeGreaterThan(50);
      await expect(label(page)).toHaveText(before);
      await expect(async () => {
        await swipe(page, await centre(page.getByRole("slider")), -80, 0);
        await expect(label(page)).not.toHaveText(before, { timeout: 1000 });
      }).toPass();
    });
  }
});

test("turning a phone or changing the theme keeps the step, and its nodes", async ({ page }) => {
  await host(page, figure("tree program.txt"));
  for (const step of [40, 97, 160]) {
    await page.setViewportSize({ width: 844, height: 390 });
    await settled(page);
    await page.getByRole("slider").fill(`${step}`);
    const before = await label(page).textContent();
    for (const width of [390, 844]) {
      await page.setViewportSize({ width, height: 1234 - width });
      await page.addStyleTag({ content: `html{color:#${width}}` });
      await settled(page);
      expect(await label(page).textContent()).toBe(before);
    }
  }
  // In the phone's layout too, the search is only part of the way through.
  await page.setViewportSize({ width: 390, height: 844 });
  await settled(page);
  const nodes = [];
  for (const step of ["20", "97", "160"]) {
    await page.getByRole("slider").fill(step);
    nodes.push(await page.locator("[data-steps] text:visible").count());
  }
  expect(new Set(nodes).size).toBe(3);
  expect(nodes).toEqual(nodes.toSorted((one, other) => one - other));
});

test("after a drag along the chart, the arrow keys step", async ({ page }) => {
  await host(page, figure(CAVERN));
  const { x, y } = await centre(page.locator(".ov-scrubber"));
  await page.mouse.move(x - 100, y);
  await page.mouse.down();
  await page.mouse.move(x, y);
  await page.mouse.up();
  await expect(label(page)).toHaveText(/^Generation 50,/);
  await page.keyboard.press("ArrowRight");
  await expect(label(page)).toHaveText(/^Generation 51,/);
});

test("the controls never cover the drawing", async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 500 });
  await host(page, figure("tree program.txt"));
  const [controls, drawing] = [page.locator(".ov-controls"), page.locator("svg:visible")];
  expect((await boxOf(controls)).y + 1).toBeGreaterThan(
    (await boxOf(drawing)).y + (await boxOf(drawing)).height,
  );
});

test("the playhead neither dims nor covers the count over a bar", async ({ page }) => {
  // Generation 8 has 25 flashes.
  await host(page, figure("animate --generations 12 cavern.txt"));
  const darkest = async () => {
    const box = await boxOf(page.locator("svg:visible").getByText("25", { exact: true }));
    return (await pixelsIn(page, box)).map((pixel) => Math.min(...pixel) < 110);
  };
  const inks = [];
  for (const step of ["0", "8", "12"]) {
    await page.getByRole("slider").fill(step);
    inks.push((await darkest()).filter(Boolean).length);
  }
  expect(Math.min(...inks) / Math.max(...inks)).toBeGreaterThan(0.8);
});

for (const width of [1280, 390]) {
  test(`at ${width} pixels no tooltip covers the path to its node`, async ({ page }) => {
    await page.setViewportSize({ width, height: 1100 });
    await host(page, figure("tree --first program.txt"));
    await page.getByRole("application").focus();
    const nodes = new Map<string, Box>();
    for (;;) {
      await page.keyboard.press("ArrowRight");
      const prefix = (await page.getByRole("status").textContent())?.match(/\d+/)?.[0] ?? "";
      if (nodes.has(prefix)) break;
      nodes.set(prefix, await boxOf(page.locator(".ov-ring")));
      const tip = await boxOf(page.getByRole("status"));
      const covered = [...nodes].filter(([it, box]) => prefix.startsWith(it) && overlaps(box, tip));
      expect(covered, prefix).toEqual([]);
      expect(tip.x + tip.width).toBeLessThanOrEqual(width + 1);
    }
    expect(nodes.size).toBeGreaterThan(20);
  });
}

test("the slider has the accent of a light page", async ({ page }) => {
  await host(page, figure("tree --first program.txt"));
  const { x, y } = await centre(page.getByRole("slider"));
  const [colour] = await pixelsIn(page, { x, y, width: 1, height: 1 });
  expect(distance(colour, [176, 78, 6])).toBeLessThan(3);
});
