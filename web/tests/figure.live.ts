// One live figure at a time, in pages that are made to try it.

import { expect, type Page } from "@playwright/test";
import { everyStep, figure, host, started } from "./figures";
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
  await expect(one.locator(".ov-layout-0")).toBeVisible();
  await expect(other.locator(".ov-layout-1")).toBeVisible();
  await expect(one.locator(".ov-probe")).toHaveCSS("background-color", "rgb(204, 0, 0)");
  // With no accent from the page, light text gets the dark theme's amber.
  await expect(other.locator(".ov-probe")).toHaveCSS("background-color", /srgb 0\.96\d* 0\.70/);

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
  await expect(page.locator("svg rect").first()).toHaveCSS("fill", "rgb(15, 20, 26)");
  await expect(page.locator(".ov-probe").first()).toHaveCSS(
    "background-color",
    "rgb(245, 181, 58)",
  );
  await expect(page.locator(".ov-probe").last()).toHaveCSS("background-color", "color(srgb 1 1 0)");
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
  await expect(page.locator("svg text").getByText(words).first()).toBeVisible();
  await expect(page.locator("script")).toHaveCount(1);
});

test("it opens alone and in an iframe, and a strict site shows its still", async ({
  page,
  baseURL,
}) => {
  const html = figure("tree --first program.txt");
  const serve = (name: string, body: string, headers = {}) =>
    page.route(`${baseURL}${name}`, (route) =>
      route.fulfill({ body, contentType: "text/html", headers }),
    );
  await serve("alone", html);
  await page.goto("alone");
  await started(page);
  await expect(page).toHaveTitle(/^Greed/);

  await serve(
    "framed",
    `<iframe src="alone" sandbox="allow-scripts" width="400" height="700"></iframe>`,
  );
  await page.goto("framed");
  const frame = page.frameLocator("iframe");
  await frame.getByLabel("Step forward").click();
  await expect(frame.locator(".ov-layout-1")).toBeVisible();
  await expect(frame.locator(".ov-label")).toHaveText("A has no digits yet");

  // As a feed reader leaves it.
  await page.setContent(html.replace(/<(style|script|template)>.*?<\/\1>/gs, ""));
  await expect(page.locator("svg:visible")).toHaveCount(1);
  await expect(page.locator("svg:visible").getByText("found on try")).toHaveCSS(
    "fill",
    "rgb(176, 78, 6)",
  );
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

  test("happens only while it is visible, and once", async ({ page }) => {
    await host(page, FAR + figure(SHORT_RUN));
    const play = page.locator(".ov-play");
    const scroll = (top: number) => page.evaluate((top) => scrollTo(0, top), top);
    await pass(page, 5000);
    await expect(play).toHaveText("Play");

    await scroll(9999);
    await expect(play).toHaveText("Pause");
    await pass(page, 500);
    await expect(label(page)).toHaveText(/^Generation 4,/);
    await scroll(0);
    await pass(page, 5000);
    await expect(label(page)).toHaveText(/^Generation 4,/);

    await scroll(9999);
    await pass(page, 5000);
    await expect(label(page)).toHaveText(/^Generation 12,/);
    for (const top of [0, 9999]) {
      await scroll(top);
      await pass(page, 500);
    }
    await expect(label(page)).toHaveText(/^Generation 12,/);
    await expect(play).toHaveText("Play");
  });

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
