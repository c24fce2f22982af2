// A phone's width, and axe's checks of accessibility in light and dark.

import { expect, type Page } from "@playwright/test";
import axe from "axe-core";
import { choose, drawn, test, visit } from "./support";

async function expectAccessible(page: Page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>("axe.run()");
  const places = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  expect(places).toEqual([]);
}

test("a desktop in light passes axe, with every option shown and a bad input", async ({ page }) => {
  await visit(page);
  await drawn(page, "animate");
  for (const heading of await page.locator("summary:visible").all()) await heading.click();
  await expectAccessible(page);

  await page.locator("#setting-delay").fill("soon");
  await expect(page.locator("#setting-delay-error")).not.toBeEmpty();
  await expectAccessible(page);

  await page.locator("#input").fill("123\n1x3");
  await expect(page.locator("#input-problem")).toContainText(/line 2/i);
  await expectAccessible(page);
});

test.describe("a phone in dark", () => {
  test.use({ viewport: { width: 390, height: 844 }, colorScheme: "dark" });
  test.use({ isMobile: true, hasTouch: true });

  test("has figures made for it, no sideways scroll, and passes axe", async ({ page }) => {
    await visit(page);
    await drawn(page, "animate --preset phone");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);

    await choose(page, "Day 17 search");
    await drawn(page, "tree --preset phone --theme dark");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    expect((await page.locator("#still").boundingBox())?.width).toBe(390);
    await expectAccessible(page);

    const node = page.locator("#hotspots button").nth(2);
    await node.tap();
    await expect(page.locator("#tooltip")).toContainText("Tap it again");
    await node.tap();
    await drawn(page, "--from");
  });
});
