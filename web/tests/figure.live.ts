// A live figure's look, its steps and its autoplay.

import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { distance, everyStep, figure, host, paints, serve, started } from "./figures";
import { life, parseGrid } from "./puzzles";
import { scratch, test } from "./support";

const SHORT_RUN = "animate --generations 12 cavern.txt";
const label = (page: Page) => page.locator(".ov-label");

test("the same file twice in a page keeps its own colours, width and step", async ({ page }) => {
  const html = figure(SHORT_RUN);
  await host(
    page,
    `<div style="width:700px;background:#fff;color:#111;--octoviz-accent:#c00">${html}</div>
     <div style="width:360px;background:#012;color:#eee">${html}</div>`,
  );
  const [one, other] = await page.getByRole("figure").all();
  if (!one || !other) throw new Error("there are not two figures");
  await expect(page.locator("[id]")).toHaveCount(0);
  await expect(one.locator("svg:visible")).toHaveClass("ov-layout-0");
  await expect(other.locator("svg:visible")).toHaveClass("ov-layout-1");
  expect(await one.locator("svg:visible").evaluate(paints)).toContainEqual([204, 0, 0]);
  // With no accent from the page, light text gets the dark theme's amber. A flash has one
  // more blue than the accent, so that the figure can tell them apart.
  expect(await other.locator("svg:visible").evaluate(paints)).toContainEqual([245, 181, 59]);

  const before = [
    await label(page).first().textContent(),
    await one.locator(".ov-stage").innerHTML(),
  ];
  await other.getByRole("slider").press("End");
  await expect(label(page).last()).toHaveText(/^Generation 12/);
  expect([
    await label(page).first().textContent(),
    await one.locator(".ov-stage").innerHTML(),
  ]).toEqual(before);
});

test("a look given by flags rules over the page's", async ({ page }) => {
  const own = figure("chart --theme dark cavern.txt");
  const paired = figure("chart --accent 'light-dark(navy, yellow)' cavern.txt");
  await host(
    page,
    `<div style="color:#fff;background:#000;--octoviz-accent:red">${own}${paired}</div>`,
  );
  await expect(page.locator("[data-started]").first()).toHaveCSS(
    "background-color",
    // #0f141a, which a browser may write in either form.
    /^rgb\(15, 20, 26\)$|^color\(srgb 0.0588\d* 0.0784\d* 0.1019\d*\)$/,
  );
  const drawings = page.locator("svg:visible");
  expect(await drawings.first().evaluate(paints)).toContainEqual([245, 181, 58]);
  expect(await drawings.last().evaluate(paints)).toContainEqual([255, 255, 0]);
});

test("--octoviz-accent gives the colours that --accent does", async ({ page }) => {
  const brands = [
    ["#1f6f5c", "#fbf7ee"],
    ["#e8590c", "#ffffff"],
    ["#4f46e5", "#f8fafc"],
    ["#ff9a76", "#131c26"],
    ["#3050d0", "#202020"],
  ];
  for (const command of ["tree program.txt", "trace program.txt", "filmstrip cavern.txt"]) {
    const following = figure(command);
    for (const [accent, paper = ""] of brands) {
      const css = `html{background:${paper};color:${paper < "#8" ? "#eee" : "#222"};--octoviz-accent:${accent}}`;
      await host(
        page,
        following + figure(`${command} --accent '${accent}' --background '${paper}'`),
        css,
      );
      const [got = [], wanted = []] = await Promise.all(
        (await page.locator("svg:visible").all()).map((svg) => svg.evaluate(paints)),
      );
      // Greys are left out, since they come from the page's text colour.
      const vivid = wanted.filter((colour) => Math.max(...colour) - Math.min(...colour) > 24);
      expect(vivid.length).toBeGreaterThan(0);
      for (const colour of new Map(vivid.map((colour) => [`${colour}`, colour])).values()) {
        const nearest = Math.min(...got.map((other) => distance(colour, other)));
        expect(nearest, `${command} in ${accent}: ${colour}`).toBeLessThanOrEqual(6);
      }
    }
  }
});

test("the page can set the second accent and the font of code", async ({ page }) => {
  const css = "html{--octoviz-accent-2:#0000c8;--octoviz-mono:Courier}";
  await host(page, figure("trace program.txt"), css);
  const drawing = page.locator("svg:visible");
  expect(await drawing.evaluate(paints)).toContainEqual([0, 0, 200]);
  await expect(drawing.locator("[font-family]").first()).toHaveCSS("font-family", /^Courier,/);
});

test("with several fonts, a heading falls back from one to the next", async ({ page }) => {
  const fonts = ["Inter-Regular.ttf", "NotoEmoji.ttf"].map(
    (name) => `--font '${join(import.meta.dirname, "../../src/text/fonts", name)}'`,
  );
  await host(page, figure(`chart ${fonts.join(" ")} --title 'Heading 🐙' cavern.txt`));
  await page.evaluate("document.fonts.ready");
  const heading = page.locator("svg:visible").getByText("Heading");
  await heading.evaluate((element) => Object.assign(window, { element }));
  const session = await page.context().newCDPSession(page);
  for (const method of ["DOM.enable", "CSS.enable", "DOM.getDocument"] as const)
    await session.send(method);
  const { result } = await session.send("Runtime.evaluate", { expression: "element" });
  const node = await session.send("DOM.requestNode", { objectId: result.objectId ?? "" });
  const used = (await session.send("CSS.getPlatformFontsForNode", node)).fonts;
  expect(used.map(({ isCustomFont }) => isCustomFont)).not.toContain(false);
  expect(used.map(({ familyName }) => familyName).join()).toContain("Inter");
});

test("every step of a large cavern agrees with the simulation", async ({ page }) => {
  const rows = Array.from({ length: 90 }, (_, y) =>
    Array.from({ length: 120 }, (_, x) => (x * x + 7 * y + x * y * y) % 10).join(""),
  );
  scratch("large.txt", rows.join("\n"));
  await host(page, figure("animate --generations 8 large.txt"));
  const steps = await everyStep(page.getByRole("figure"), (svg) => {
    const canvas = svg.nextElementSibling as HTMLCanvasElement;
    const bytes = canvas.getContext("2d")?.getImageData(0, 0, 120, 90).data ?? [];
    return new Uint32Array(Uint8Array.from(bytes).buffer).join(" ");
  });
  // In generation 0, an energy of 0 is no flash, and has a colour of its own.
  const energies = life(parseGrid(rows.join("\n")), 8)
    .slice(1)
    .flat(2);
  const colours = steps.slice(1).flatMap(({ shown }) => shown.split(" "));
  expect(colours.length).toBe(energies.length);
  expect(new Set(colours).size).toBe(10);
  expect(new Set(colours.map((colour, cell) => `${colour} ${energies[cell]}`)).size).toBe(10);
});

test("a writer's words stay text", async ({ page }) => {
  const words = `</text></svg></style><script>throw 1</script> "&amp;" {{ x }} é 🐙`;
  await host(page, figure(`chart --width 1400 --title '${words}' --mark '20:${words}' cavern.txt`));
  await expect(page.getByRole("figure")).toHaveAccessibleName(words);
  await expect(page.locator("svg:visible").getByText(words).first()).toBeVisible();
  await expect(page.locator("script")).toHaveCount(1);
});

test("it opens alone, and in a sandboxed iframe", async ({ page }) => {
  await serve(page, "alone", figure("tree --first program.txt"));
  await page.goto("alone");
  await started(page);
  await expect(page).toHaveTitle(/^Greed/);

  await serve(
    page,
    "framed",
    `<iframe src="alone" sandbox="allow-scripts" width="400" height="700"></iframe>`,
  );
  await page.goto("framed");
  const frame = page.frameLocator("iframe");
  await frame.getByLabel("Step forward").click();
  await expect(frame.locator("svg:visible")).toHaveClass("ov-layout-1");
  await expect(frame.locator(".ov-label")).toHaveText("A has no digits yet");
});

test.describe("playing by itself", () => {
  const FAR = '<div style="height:3000px"></div>';

  /** Lets the page notice what is visible, and then runs its timers. */
  async function pass(page: Page, ms: number) {
    await page.evaluate(
      () => new Promise((done) => new IntersectionObserver(done).observe(document.body)),
    );
    await page.clock.runFor(ms);
  }

  test.beforeEach(async ({ page }) => {
    await page.emulateMedia({ reducedMotion: "no-preference" });
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(60_000);
  });

  test("happens once, only while it is visible, and ends on the still", async ({ page }) => {
    await host(page, FAR + figure(SHORT_RUN));
    const play = page.locator(".ov-play");
    const scroll = (top: number) => page.evaluate((top) => scrollTo(0, top), top);
    await pass(page, 5000);
    await expect(play).toHaveText("Play");
    const opening = (await label(page).textContent()) ?? "";

    await scroll(9999);
    await expect(play).toHaveText("Pause");
    await pass(page, 500);
    await expect(label(page)).toHaveText(/^Generation 4,/);
    await scroll(0);
    await pass(page, 5000);
    await expect(label(page)).toHaveText(/^Generation 4,/);

    await scroll(9999);
    await pass(page, 5000);
    await expect(label(page)).toHaveText(opening);
    for (const top of [0, 9999]) {
      await scroll(top);
      await pass(page, 500);
    }
    await expect(label(page)).toHaveText(opening);
    await expect(play).toHaveText("Play");
  });

  for (const [flag, action] of [
    ["", "Pause"],
    ["--plays 2", "Play"],
  ] as const) {
    test(`a cycle ${flag ? "keeps to --plays" : "loops"}`, async ({ page }) => {
      await host(page, figure(`animate --generations cycle --delay 500 ${flag} restless.txt`));
      const play = page.locator(".ov-play");
      await expect(play).toHaveText("Pause");
      const period = 500 * (Number(await page.getByRole("slider").getAttribute("max")) + 1);
      await pass(page, 1.7 * period);
      await expect(play).toHaveText("Pause");
      await pass(page, period);
      await expect(play).toHaveText(action);
    });
  }

  for (const [why, command, reducedMotion] of [
    ["under reduced motion", SHORT_RUN, "reduce"],
    [
      "if it strobes",
      "animate --style square --start 87 --generations 200 --delay 20 cavern.txt",
      null,
    ],
    ["for a tree, which opens finished", "tree --first program.txt", null],
  ] as const) {
    test(`never happens ${why}`, async ({ page }) => {
      if (reducedMotion) await page.emulateMedia({ reducedMotion });
      await host(page, figure(command));
      const opening = await label(page).textContent();
      await pass(page, 500);
      await expect(page.locator(".ov-play")).toHaveText("Play");
      await expect(label(page)).toHaveText(opening ?? "");
    });
  }
});
