// The input is never lost, and never shared unasked.

import { expect, type Page } from "@playwright/test";
import {
  copied,
  drawn,
  grid,
  paste,
  press,
  SMALL_PROGRAM,
  scratch,
  stall,
  test,
  visit,
} from "./support";

const [MINE, OTHER, FRIENDS] = [grid(1), grid(2), grid(3)];
/** Quick to draw. */
const CAVERN = { figure: "animate", generations: "2", scale: "30", upright: "true" };

async function start(page: Page, input?: string) {
  await visit(page, CAVERN);
  await drawn(page, "animate");
  if (input === undefined) return;
  await page.locator("#input").fill(input);
  await drawn(page, ".txt");
}

const holds = (page: Page, text: string) => expect(page.locator("#input")).toHaveValue(text);

function select(page: Page, from: number, to = from) {
  return page.locator("#input").evaluate(
    (box: HTMLTextAreaElement, [from = 0, to = 0]) => {
      box.focus();
      box.setSelectionRange(from, to);
    },
    [from, to],
  );
}

test("a reload keeps the input, its puzzle and its title, in this tab only", async ({
  page,
  context,
}) => {
  await visit(page);
  await page.locator("#input").fill(SMALL_PROGRAM);
  await drawn(page, "day17.txt");
  await page.reload();
  await holds(page, SMALL_PROGRAM);

  await page.locator("#setting-title").fill("Mine");
  await drawn(page, "--title Mine");
  await page.reload();
  await drawn(page, "--title Mine day17.txt");
  expect(page.url()).not.toMatch(/2024|Program/);

  const another = await context.newPage();
  await another.goto(page.url());
  await expect(another.locator("#mismatch")).toContainText("made for another input");
  await expect(another.locator("#input")).not.toHaveValue(SMALL_PROGRAM);
});

test("Back after a friend's link brings one's own input back, and Forward theirs", async ({
  page,
}) => {
  await start(page, MINE);
  await visit(page, { ...CAVERN, input: FRIENDS });
  await holds(page, FRIENDS);
  await page.goBack();
  await holds(page, MINE);
  await page.goForward();
  await holds(page, FRIENDS);
  await page.reload();
  await holds(page, FRIENDS);
  await press(page, "Undo");
  await holds(page, MINE);
});

test("Back leaves the input alone", async ({ page }) => {
  await start(page);
  await page.getByRole("radio", { name: "Chart" }).check();
  await page.locator("#input").fill(MINE);
  await drawn(page, "day11.txt chart");
  await page.goBack();
  await drawn(page, "day11.txt animate");
  await holds(page, MINE);
});

test("sharing is chosen each time, and never inherited from a link", async ({ page }) => {
  await visit(page, { ...CAVERN, input: FRIENDS });
  await drawn(page, "day11.txt");
  await page.locator("#input").fill(MINE);
  await expect(page.locator("#stage")).toHaveAttribute("data-state", "ready");
  const row = MINE.slice(0, 10);
  expect(await copied(page, "link")).not.toContain(row);
  expect(page.url()).not.toContain("input=");

  const shared = await copied(page, "link with my input");
  expect(await copied(page, "link")).not.toContain(row);
  expect(page.url()).not.toContain(row);
  await page.evaluate(() => sessionStorage.clear());
  await page.goto("about:blank");
  await page.goto(shared);
  await holds(page, MINE);
});

test("two mended rows pasted into a refused grid keep the other rows", async ({ page }) => {
  await start(page);
  await page
    .locator("#picker")
    .setInputFiles(scratch("bad.txt", `${MINE.slice(0, 24)}x${MINE.slice(25)}`));
  await expect(page.locator("#input-problem")).toContainText(/line 3/i);
  await select(page, 22, 43);
  await paste(page, MINE.slice(22, 43));
  await holds(page, MINE);

  await select(page, 22, 44);
  await page.keyboard.press("Delete");
  await paste(page, MINE.slice(22, 44));
  await holds(page, MINE);
});

test("a stray paste and the example can be undone, also after a reload", async ({ page }) => {
  await start(page, MINE);
  await page.locator("h1").click();
  await paste(page, "milk, eggs");
  await holds(page, "milk, eggs");
  await page.keyboard.press("ControlOrMeta+z");
  await holds(page, MINE);

  await press(page, "Use the example");
  await page.reload();
  await press(page, "Undo");
  await holds(page, MINE);
  await press(page, "Redo");
  await expect(page.locator("#input-summary")).toContainText("example");
});

test("a run of typing is undone at once", async ({ page }) => {
  await start(page, MINE);
  await select(page, 0);
  await page.keyboard.type("123");
  await page.reload();
  await holds(page, `123${MINE}`);
  await press(page, "Undo");
  await holds(page, MINE);
});

test("a second paste replaces the grid, whatever its size", async ({ page }) => {
  await start(page, MINE);
  for (const next of [OTHER, grid(4, 5), SMALL_PROGRAM]) {
    await select(page, 1000);
    await paste(page, next);
    await holds(page, next);
  }
});

test("text that comes with no paste event replaces the example", async ({ page }) => {
  await start(page);
  await select(page, 1000);
  await page.keyboard.insertText(MINE);
  await holds(page, MINE);
});

test("a click on the old picture does not edit a new input", async ({ page }) => {
  await start(page, MINE);
  const cell = await page.locator("#hotspots button").first().boundingBox();
  const release = await stall(page, "open");
  await page.locator("#picker").setInputFiles(scratch("other.txt", OTHER));
  await holds(page, OTHER);
  await page.mouse.click((cell?.x ?? 0) + 5, (cell?.y ?? 0) + 5);
  await release();
  await drawn(page, "other.txt");
  await holds(page, OTHER);
});
