// A seeded random walk of pastes, typing, links, clicks, options, reloads and Backs.

import { expect, type Locator, type Page } from "@playwright/test";
import { grid, paste, press, random, SMALL_PROGRAM, test, visit } from "./support";

const SEEDS = (process.env.WALKS ?? "1,2,3").split(",").map(Number);
const PUZZLES = ["grid", "program"];
/** How many times a walk makes each kind of move. */
const REPEATS = 4;
const VALUES = ["0", "2", "7", "25", "sync", "red", "3:here", "-1", "999999999999"];

/** What the test knows without asking the page. */
interface Walk {
  page: Page;
  pick(below: number): number;
  /** The texts that the user has given. Each must stay within reach. */
  given: Set<string>;
  /** The user's own input to each puzzle. */
  own: Map<string, string>;
}

const shownPuzzle = (page: Page) => page.locator("#puzzles :checked").inputValue();

/** Each returns the one puzzle whose own input it may have changed, if any. */
const MOVES: Record<string, (walk: Walk) => Promise<string | undefined>> = {
  async paste({ page, pick, given }) {
    const texts = [grid(pick(1000), 4 + pick(3)), SMALL_PROGRAM.replace("2024", `${pick(1000)}`)];
    const which = pick(3);
    const text = texts[which] ?? `no puzzle ${"?".repeat(pick(20))}`;
    const puzzle = PUZZLES[which] ?? (await shownPuzzle(page));
    if (pick(2)) await page.locator("h1").click();
    else await page.locator("#input").selectText();
    await paste(page, text);
    await expect(page.locator("#input")).toHaveValue(text);
    given.add(text);
    return puzzle;
  },
  async typeProgram({ page, pick }) {
    const puzzle = await shownPuzzle(page);
    await page.locator("#input").selectText();
    // Each pause lets the page read the unfinished text, of which the first is a valid grid.
    for (const keys of ["0", `,${1 + pick(3)}`, ",5,4,3,0"]) {
      await page.keyboard.type(keys);
      await settle(page);
    }
    return puzzle;
  },
  async edit(walk) {
    const puzzle = await shownPuzzle(walk.page);
    await clickAny(walk, walk.page.locator("#hotspots button, #undo, #redo, #example, #undo-cell"));
    return puzzle;
  },
  async choose(walk) {
    await clickAny(
      walk,
      walk.page.locator("#puzzles, #gallery, .toolbar, #formats").locator("input"),
    );
    return undefined;
  },
  async click(walk) {
    const buttons = "#options :is(button.close, .chips button, [type=checkbox], [type=radio])";
    await clickAny(walk, walk.page.locator(`${buttons}, #reset, #zoom-out, #tray button`));
    return undefined;
  },
  async type({ page, pick }) {
    const fields = page.locator("#options :is([type=text], textarea):visible");
    await fields.nth(pick(await fields.count())).fill(VALUES[pick(VALUES.length)] ?? "");
    return undefined;
  },
  async link({ page, pick }) {
    const links = [
      { figure: "tree", from: "3" },
      { figure: "chart", input: grid(2000, 7) },
      { figure: "trace", input: SMALL_PROGRAM },
      { figure: "filmstrip", input: SMALL_PROGRAM },
    ];
    await visit(page, links[pick(links.length)] as Record<string, string>);
    return undefined;
  },
  async reload({ page }) {
    await page.reload();
    return undefined;
  },
  async back({ page, pick }) {
    await (pick(3) ? page.goBack() : page.goForward());
    if (page.url() === "about:blank") await page.goForward();
    return undefined;
  },
};

async function clickAny({ pick }: Walk, among: Locator) {
  const usable = among.and(among.page().locator(":visible:enabled"));
  const count = await usable.count();
  // It may be scrolled out of view.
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

/** Reads both own inputs from the tab's storage, since at most one is on show. */
async function checkInputs({ page, own }: Walk, mayHaveChanged: string | undefined) {
  expect(page.url()).not.toMatch(/input=|Program/);
  for (const puzzle of PUZZLES) {
    const stored = await page.evaluate((puzzle) => {
      const key = Object.keys(sessionStorage).find((name) => name.endsWith(puzzle));
      return key ? (JSON.parse(sessionStorage[key]).now.text as string) : "";
    }, puzzle);
    if (puzzle !== mayHaveChanged) expect(stored, puzzle).toBe(own.get(puzzle) ?? "");
    own.set(puzzle, stored);
  }
  const mine = own.get(await shownPuzzle(page));
  const summary = await page.locator("#input-summary").textContent();
  if (mine && !summary?.includes("came with the link")) {
    expect(await page.locator("#input").inputValue()).toBe(mine);
  }
}

/** From wherever the walk has come to, the controls lead to a picture, and to every input given. */
async function checkWayBack({ page, given }: Walk) {
  for (const puzzle of PUZZLES) {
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
    await checkInputs(walk, undefined);
    // Moves are drawn without replacement, so that every seed makes every kind of move.
    const moves = Object.entries(MOVES).flatMap((move) =>
      Array.from({ length: REPEATS }, () => move),
    );
    for (let step = 0; moves.length > 0; step++) {
      const [name, move] = moves.splice(walk.pick(moves.length), 1)[0] ?? [];
      await test.step(`${step}: ${name}`, async () => {
        const mayHaveChanged = await move?.(walk);
        const state = await settle(page);
        await checkInputs(walk, mayHaveChanged);
        // A readable input has a picture even when an option is refused.
        if (state === "refused") await expect(page.locator("#download")).toBeEnabled();
      });
    }
    await checkWayBack(walk);
  });
}
