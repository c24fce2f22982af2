// The two example posts, as `site/build web/dist/posts` leaves them.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Locator, type Page } from "@playwright/test";
import axe from "axe-core";
import { BROWSERS } from "./browsers";
import { centre, everyStep, paints, settled, shownTexts, started } from "./figures";
import { generation, life, parseGrid, search } from "./puzzles";
import { example, scratch, test } from "./support";

const THEMES = [
  { isNight: false, ink: [43, 38, 34], accent: [168, 35, 95] },
  { isNight: true, ink: [227, 230, 234], accent: [255, 154, 118] },
];
/** A drawing is one image to a screen reader, so axe is spared the thousands of shapes in it. */
const AXE = "axe.run({ exclude: ['svg > *'] }, { resultTypes: ['violations'] })";
/** How many pictures each post has, all of which the site must show as live figures. */
const FIGURES = { day11: picturesIn("day11"), day17: picturesIn("day17") };
const PROGRAM = [2, 4, 1, 7, 7, 5, 0, 3, 1, 7, 4, 1, 5, 5, 3, 0];

function picturesIn(post: string) {
  const markdown = readFileSync(join(import.meta.dirname, `../../examples/${post}.md`), "utf8");
  return markdown.split("</picture>").length - 1;
}

async function open(page: Page, post: string) {
  await page.goto(`posts/${post}/`);
  await started(page);
}

const named = (page: Page, heading: string) => page.locator(`.octoviz[aria-label*="${heading}"]`);
const story = (page: Page) => named(page, "scattered flashes");
const wholeSearch = (page: Page) => named(page, "2 solutions");

/** Runs in the page. Words that leave the figure, are under 10 pixels, or run into others. */
function faultyWords(svg: SVGSVGElement) {
  const whole = svg.getBoundingClientRect();
  const zoom = whole.width / svg.viewBox.baseVal.width;
  const texts = [...svg.querySelectorAll("text[x]:not([display=none] *)")]
    .filter((text) => text.textContent.length > 3)
    .map((text) => ({ text, box: text.getBoundingClientRect() }));
  const faulty = texts.filter(({ text, box }) => {
    const runsInto = (other: DOMRect) =>
      other !== box &&
      Math.min(other.right, box.right) - Math.max(other.left, box.left) > 2 &&
      Math.abs(other.top - box.top) < box.height / 2;
    const isSmall = Number.parseFloat(getComputedStyle(text).fontSize) * zoom < 10;
    const leaves = box.left < whole.left - 3 || box.right > whole.right + 3;
    return isSmall || leaves || texts.some((other) => runsInto(other.box));
  });
  return faulty.map(({ text }) => text.textContent);
}

async function expectInBothThemes(
  page: Page,
  count: number,
  width: number,
  check = async () => {},
) {
  await page.setViewportSize({ width, height: 800 });
  const layouts = page.locator(".octoviz svg:visible");
  await expect(layouts).toHaveCount(count);
  for (const svg of await layouts.all()) {
    await expect(svg).toHaveClass(width === 720 ? "ov-layout-0" : "ov-layout-1");
    expect((await svg.boundingBox())?.width).toBe(width - 32);
    await expect.poll(() => svg.evaluate(faultyWords)).toEqual([]);
  }
  expect(await page.locator("html").evaluate((html) => html.scrollWidth)).toBe(width);
  for (const { isNight, ink, accent } of THEMES) {
    await page.locator("#theme").setChecked(isNight);
    await expect(async () => {
      const colours = await Promise.all((await layouts.all()).map((svg) => svg.evaluate(paints)));
      for (const ofFigure of colours) expect(ofFigure).toContainEqual(ink);
      const accented = colours.filter((ofFigure) => ofFigure.map(String).includes(`${accent}`));
      expect(accented.length).toBeGreaterThan(3);
    }).toPass({ timeout: 30_000 });
    await check();
  }
}

for (const [post, count] of Object.entries(FIGURES)) {
  for (const width of [720, 390]) {
    test(`${post} at ${width} pixels fits, follows the theme and passes axe`, async ({ page }) => {
      await open(page, post);
      await page.evaluate(axe.source);
      await expectInBothThemes(page, count, width, async () => {
        const { violations } = await page.evaluate<axe.AxeResults>(AXE);
        const places = violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html.slice(0, 200)}`);
        expect(places).toEqual([]);
      });
    });
  }
}

test("the site remembers its theme", async ({ page }) => {
  await open(page, "day11");
  await page.locator("#theme").check();
  await page.getByRole("link", { name: "Day 17" }).first().click();
  await expect(page).toHaveURL(/day17/);
  await expect(page.locator("html")).toHaveCSS("background-color", "rgb(19, 28, 38)");
});

test.describe("with scripts off", () => {
  test.use({ javaScriptEnabled: false });

  test("each figure is its finished still, at both widths and in both themes", async ({ page }) => {
    for (const [post, count] of Object.entries(FIGURES)) {
      await page.goto(`posts/${post}/`);
      await expect(page.getByRole("button")).toHaveCount(0);
      for (const width of [720, 390]) await expectInBothThemes(page, count, width);
    }
    await expect(
      wholeSearch(page).locator("svg:visible").getByText("265652340990875"),
    ).toBeVisible();
    await expect(
      wholeSearch(page)
        .locator("svg:visible")
        .getByText(/after [\d,]+ tries/),
    ).toBeVisible();
  });
});

/** Runs in the page. The kind of each disc in a glowing cavern: its energy, or 10 for a first 0. */
function discs(svg: SVGSVGElement) {
  const kinds = new Map<string, number>();
  for (const layer of svg.querySelectorAll(".ov-day path[data-kinds]")) {
    const [kind] = (layer.getAttribute("data-kinds") ?? "").split(" ");
    for (const [place] of (layer.getAttribute("d") ?? "").matchAll(/M[\d.]+ [\d.]+/g)) {
      kinds.set(place, Number(kind));
    }
  }
  const cells = [...kinds].map(([place, kind]) => {
    const [x = 0, y = 0] = place.slice(1).split(" ").map(Number);
    return { x, y, kind };
  });
  return cells
    .sort((one, other) => one.y - other.y || one.x - other.x)
    .map(({ kind }) => kind % 10);
}

test("every step of the cavern agrees with the simulation", async ({ page }) => {
  await open(page, "day11");
  const expected = life(parseGrid(example("cavern.txt")), 107).map((grid, number) => {
    const flashes = number === 0 ? 0 : grid.flat().filter((energy) => energy === 0).length;
    const label = `Generation ${number}, ${flashes} ${flashes === 1 ? "flash" : "flashes"}`;
    return { label, shown: grid.flat() };
  });
  for (const width of [720, 390]) {
    await page.setViewportSize({ width, height: 800 });
    await settled(page);
    expect(await everyStep(story(page), discs)).toEqual(expected);
  }
});

test("every wave of the rule agrees with the simulation", async ({ page }) => {
  await open(page, "day11");
  const rule = page.getByRole("figure").first();
  const opening = (await rule.locator(".ov-label").textContent()) ?? "";
  const number = Number(opening.match(/\d+/)) - 1;
  const first = life(parseGrid(example("small.txt")), number)[number] ?? [];
  const steps = await everyStep(rule, (svg) => {
    const numbers = [...svg.querySelectorAll("tspan")].filter((it) => /^\d/.test(it.textContent));
    const place = (it: Element) =>
      Number(it.getAttribute("y")) * 1e4 + Number(it.getAttribute("x"));
    return numbers
      .sort((one, other) => place(one) - place(other))
      .map((it) => Number(it.textContent));
  });
  // One that has flashed has a star, and no number.
  const numbers = [first, ...generation(first)].map((grid) => grid.flat().filter((it) => it >= 0));
  expect(steps.map(({ shown }) => shown)).toEqual(numbers);

  await rule.getByRole("checkbox", { name: "By wave" }).uncheck();
  await rule.getByRole("button", { name: "Step back" }).click();
  await expect(rule.locator(".ov-label")).toHaveText(`Generation ${number}, at rest`);
});

/** Where each node of a tree is, by its prefix, as the arrow keys and the tooltips tell it. */
function nodesOf(tree: Locator) {
  return tree.locator("[data-started]").evaluate((figure) => {
    const [keys, ring, tip, svg] = [".ov-keys", ".ov-ring", ".ov-tip", "svg"].map(
      (part) => figure.querySelector(part) as HTMLElement,
    );
    if (!keys || !ring || !tip || !(svg instanceof SVGSVGElement)) throw new Error("no tree");
    const nodes = new Map<string, { x: number; y: number; lines: string[] }>();
    const { x, y, width, height } = svg.viewBox.baseVal;
    const share = (start: string, length: string) =>
      (Number.parseFloat(start) + Number.parseFloat(length) / 2) / 100;
    keys.focus();
    for (;;) {
      keys.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
      const [heading = "", ...lines] = tip.textContent.split("\n");
      const prefix = heading.match(/\d+/)?.[0] ?? "";
      if (nodes.has(prefix)) break;
      const { left, top, width: across, height: down } = ring.style;
      nodes.set(prefix, {
        x: x + width * share(left, across),
        y: y + height * share(top, down),
        lines,
      });
    }
    keys.blur();
    return [...nodes].map(([prefix, node]) => ({ prefix, ...node }));
  });
}

test("every step and every node of the search agrees with the simulation", async ({ page }) => {
  await open(page, "day17");
  const tries = search(PROGRAM);
  const matches = (count: number) =>
    tries.slice(0, count).flatMap(({ octal, isMatch }) => (isMatch ? [octal] : []));
  const childrenOf = (prefix: string) => tries.filter(({ octal }) => octal.slice(0, -1) === prefix);

  const nodes = await nodesOf(wholeSearch(page));
  expect(nodes.map(({ prefix }) => prefix).sort()).toEqual(matches(tries.length).sort());
  for (const { prefix, lines } of nodes.filter(({ prefix }) => prefix.length < PROGRAM.length)) {
    const results = childrenOf(prefix).map(({ printed }, digit) => `${digit} prints ${printed}`);
    expect(lines[0]).toContain(`must print ${PROGRAM.at(-prefix.length - 1)}`);
    expect(lines.slice(1).map((line) => line.split(":")[0])).toEqual(results);
  }

  const steps = await everyStep(wholeSearch(page), shownTexts);
  const told = [];
  for (const [step, { label, shown }] of steps.entries()) {
    const [, number, octal = "", deed = ""] = label.match(/^Try ([\d,]+): (\d+) (.*)/) ?? [];
    const count = number ? Number(number.replace(",", "")) : step && tries.length;
    const drawn = nodes.filter(({ prefix, x, y }) =>
      shown.some((it) => it.words === prefix.at(-1) && Math.hypot(it.x - x, it.y - y) < 6),
    );
    expect(drawn.map(({ prefix }) => prefix).sort(), label).toEqual(matches(count).sort());
    if (deed.startsWith("prints")) {
      expect(tries[count - 1]).toEqual({ octal, printed: Number(deed[7]), isMatch: true });
      told.push(octal);
    } else if (number) {
      const isDeadEnd = !childrenOf(octal).some(({ isMatch }) => isMatch);
      expect(deed.includes("dead end"), label).toBe(isDeadEnd);
      expect(tries.findLastIndex((it) => it.octal.startsWith(octal)) + 1, label).toBe(count);
    }
  }
  expect(told).toEqual(matches(tries.length));
});

test("the keyboard alone steps, plays, scrubs and points", async ({ page }) => {
  await open(page, "day11");
  const label = story(page).locator(".ov-label");
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await story(page).getByRole("application").focus();
  await press("Tab", "Home", "ArrowRight", "ArrowRight");
  await expect(story(page).getByRole("slider")).toHaveAttribute(
    "aria-valuetext",
    /^Generation 2, 31/,
  );
  await press("Tab", "Tab", "Enter");
  await expect(label).toHaveText(/^Generation 1,/);
  await press("Tab", "Space", "Space");
  await expect(label).toHaveText(/^Generation 3,/);
  await expect(label).toHaveAttribute("aria-live", "polite");

  await press("Shift+Tab", "Shift+Tab", "Shift+Tab", "Shift+Tab", "ArrowDown", "ArrowRight");
  const energy = life(parseGrid(example("cavern.txt")), 3)[3]?.[1]?.[1];
  await expect(story(page).getByRole("status")).toHaveText(`Row 2, column 2 Energy ${energy}`);
  await press("Escape");
  await expect(story(page).getByRole("status")).toBeEmpty();

  await press("Tab", "Tab", "Enter");
  await expect(label).toHaveText(/^Generation \d\d/);
  await press("Enter");
  await expect(story(page).getByRole("button", { name: "Play" })).toBeFocused();
});

test("a mouse scrubs the chart, and reads a bar, a cell and a pass", async ({ page }) => {
  await open(page, "day11");
  const { y, box } = await centre(story(page).locator(".ov-scrubber"));
  await page.mouse.move(box.x + 1, y);
  await page.mouse.down();
  await page.mouse.move(box.x + (box.width * 87.5) / 108, y - 200);
  await page.mouse.up();
  await expect(story(page).locator(".ov-label")).toHaveText("Generation 87, 100 flashes");

  const chart = named(page, "first flash at once");
  const tick = await centre(chart.locator("svg:visible").getByText("10", { exact: true }).first());
  await page.mouse.move(tick.x, tick.y - 100);
  await expect(chart.getByRole("status")).toHaveText("Generation 10: 4 flashes");

  const strip = named(page, "Patches");
  await strip.locator("svg:visible").getByText("7", { exact: true }).first().hover();
  await expect(strip.getByRole("status")).toHaveText("Generation 0 Row 1, column 1: energy 7");

  await open(page, "day17");
  const trace = named(page, "built from the top");
  await trace.locator("svg:visible").getByText("16", { exact: true }).first().hover();
  await expect(trace.getByRole("status")).toHaveText(/^Pass 16.*bits 2 to 0: 111.*Prints 0/s);
  for (let click = 0; click < 4; click++) await trace.getByLabel("Step forward").click();
  await expect(trace.locator(".ov-label")).toHaveText("Pass 4 of 16 prints 7");
});

test("on a laptop the cavern fits with its controls", async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await open(page, "day11");
  expect((await story(page).boundingBox())?.height).toBeLessThanOrEqual(720);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true });

  test("a finger steps, and a tooltip stays until the next tap", async ({ page }) => {
    await open(page, "day17");
    const tree = wholeSearch(page);
    for (let tap = 0; tap < 2; tap++) await tree.getByLabel("Step forward").tap();
    await expect(tree.locator(".ov-label")).toHaveText("Try 8: 7 prints 0: a match");
    await tree
      .locator("[data-steps]")
      .getByText("7", { exact: true })
      .locator("visible=true")
      .tap();
    await expect(tree.getByRole("status")).toHaveText(/^Octal 7:/);
    await page.getByRole("heading").last().tap();
    await expect(tree.getByRole("status")).toBeEmpty();
  });
});

for (const [name, launch] of Object.entries(BROWSERS)) {
  test(`${name} starts every figure, steps, and follows the theme`, async ({ baseURL }) => {
    const browser = await launch(scratch(name));
    const value = (expression: string) => expect.poll(() => browser.evaluate(expression));
    const posts = [
      ["day11", "scattered flashes", /^Generation \d+, \d+ flash/],
      ["day17", "2 solutions", /^Try 1,004/],
    ] as const;
    try {
      for (const [post, heading, label] of posts) {
        const root = `document.querySelector(".octoviz[aria-label*='${heading}'] > *").shadowRoot`;
        const part = (selector: string) => `${root}.querySelector("${selector}")`;
        await browser.visit(`${baseURL}posts/${post}/`);
        const isStarted = "(it) => it.shadowRoot?.querySelector('[data-started]')";
        await value(
          `[...document.querySelectorAll('.octoviz > *')].filter(${isStarted}).length`,
        ).toBe(FIGURES[post]);
        // The first step also stops a cavern that has begun to play.
        await browser.evaluate(`${part(".ov-back")}.click()`);
        await value(`${part(".ov-label")}.textContent`).toMatch(label);
        const before = await browser.evaluate(`${part("svg")}.innerHTML`);
        await browser.evaluate(`${part(".ov-next")}.click()`);
        await value(`${part("svg")}.innerHTML`).not.toBe(before);
        await value(`${part("svg")}.getBoundingClientRect().width`).toBeGreaterThan(300);
        for (const { isNight, ink, accent } of THEMES) {
          await browser.evaluate(`document.getElementById("theme").checked = ${isNight}`);
          await value(`(${paints})(${part("svg")})`).toEqual(expect.arrayContaining([ink, accent]));
        }
      }
    } finally {
      await browser.close();
    }
  });
}
