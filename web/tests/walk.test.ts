// A seeded random walk of pastes, clicks, options, reloads and Backs.

import { expect, type Locator, type Page } from "@playwright/test";
import { grid, paste, press, random, SMALL_PROGRAM, test, visit } from "./support";

const SEEDS = (process.env.WALKS ?? "1,2,3").split(",").map(Number);
const STEPS = 40;
const VALUES = ["0", "2", "7", "25", "sync", "red", "3:here", "-1", "999999999999"];

/** What the test knows without asking the page. */
interface Walk {
  page: Page;
  pick(below: number): number;
  /** The texts that the user has given. Each must stay within reach. */
  given: Set<string>;
  /** The text that each puzzle's box last had as the user's own. */
  own: Map<string, string>;
}

/** Each returns whether it may change the user's own input. */
const MOVES: Record<string, (walk: Walk) => Promise<boolean>> = {
  async paste({ page, pick, given }) {
    const texts = [grid(pick(1000), 4 + pick(3)), SMALL_PROGRAM.replace("2024", `${pick(1000)}`)];
    const text = texts[pick(3)] ?? `no puzzle ${"?".repeat(pick(20))}`;
    if (pick(2)) await page.locator("h1").click();
    else await page.locator("#input").selectText();
    await paste(page, text);
    await expect(page.locator("#input")).toHaveValue(text);
    given.add(text);
    return true;
  },
  async edit(walk) {
    await clickAny(walk, walk.page.locator("#hotspots button, #undo, #redo, #example, #undo-cell"));
    return true;
  },
  async choose(walk) {
    await clickAny(
      walk,
      walk.page.locator("#puzzles, #gallery, .toolbar, #formats").locator("input"),
    );
    return false;
  },
  async click(walk) {
    const buttons = "#options :is(button.close, .chips button, [type=checkbox], [type=radio])";
    await clickAny(walk, walk.page.locator(`${buttons}, #reset, #zoom-out, #tray button`));
    return false;
  },
  async type({ page, pick }) {
    const fields = page.locator("#options :is([type=text], textarea):visible");
    await fields.nth(pick(await fields.count())).fill(VALUES[pick(VALUES.length)] ?? "");
    return false;
  },
  async link({ page, pick }) {
    const links = [
      { figure: "tree", from: "3" },
      { figure: "chart", input: grid(2000, 7) },
    ];
    await visit(page, links[pick(2)] as Record<string, string>);
    return false;
  },
  async reload({ page }) {
    await page.reload();
    return false;
  },
  async back({ page, pick }) {
    await (pick(3) ? page.goBack() : page.goForward());
    if (page.url() === "about:blank") await page.goForward();
    return false;
  },
};

async function clickAny({ pick }: Walk, among: Locator) {
  const usable = among.and(among.page().locator(":visible:enabled"));
  const count = await usable.count();
  // The tray may lie over it.
  if (count > 0) await usable.nth(pick(count)).dispatchEvent("click");
}

/** Waits for the page to catch up, and cancels a picture that is slow. */
async function settle(page: Page): Promise<string | null> {
  const done = page.locator("#stage[data-state]:not([data-state=drawing])");
  await done.waitFor({ timeout: 5000 }).catch(async () => {
    await page.evaluate(() => document.querySelector<HTMLElement>("#drawing button")?.click());
    await done.waitFor();
  });
  await page.locator("#options details").evaluateAll((groups) => {
    for (const group of groups) group.setAttribute("open", "");
  });
  return done.getAttribute("data-state");
}

async function checkInput({ page, own }: Walk, mayHaveChanged: boolean) {
  const puzzle = await page.locator("#puzzles :checked").inputValue();
  const text = await page.locator("#input").inputValue();
  expect(page.url()).not.toMatch(/input=|Program/);
  if ((await page.locator("#input-summary").textContent())?.includes("came with the link")) return;
  if (!mayHaveChanged) expect(text).toBe(own.get(puzzle) ?? text);
  own.set(puzzle, text);
}

/** From wherever the walk has come to, the controls lead to a picture, and to every input given. */
async function checkWayBack({ page, given }: Walk) {
  for (const puzzle of ["grid", "program"]) {
    await page.locator(`#puzzles [value=${puzzle}]`).check();
    if ((await settle(page)) === "unread") await press(page, "Use the example");
    if ((await settle(page)) !== "ready") await press(page, "Reset");
    await expect(page.locator("#stage")).toHaveAttribute("data-state", "ready");
    await expect(page.locator("#viewport :is(canvas, img, iframe):visible")).toHaveCount(1);

    for (const button of [page.locator("#undo"), page.locator("#redo")]) {
      for (;;) {
        given.delete(await page.locator("#input").inputValue());
        if (await button.isDisabled()) break;
        await button.dispatchEvent("click");
      }
    }
  }
  expect([...given]).toEqual([]);
}

for (const seed of SEEDS) {
  test(`walk ${seed} loses no input, and has a way back to a picture`, async ({ page }) => {
    test.slow();
    const walk: Walk = { page, pick: random(seed), given: new Set(), own: new Map() };
    await visit(page);
    await settle(page);
    await checkInput(walk, true);
    const moves = Object.entries(MOVES);
    for (let step = 0; step < STEPS; step++) {
      const [name, move] = moves[walk.pick(moves.length)] ?? [];
      await test.step(`${step}: ${name}`, async () => {
        const mayHaveChanged = await move?.(walk);
        const state = await settle(page);
        await checkInput(walk, mayHaveChanged === true);
        // A readable input has a picture even when an option is refused.
        if (state === "refused") await expect(page.locator("#download")).toBeEnabled();
      });
    }
    await checkWayBack(walk);
  });
}
