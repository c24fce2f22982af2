// No dead ends: there is always a picture, or a control that leads back to one.

import { expect, type Page } from "@playwright/test";
import {
  choose,
  copied,
  drawn,
  field,
  grid,
  node,
  press,
  refused,
  SMALL_PROGRAM,
  stall,
  test,
  visit,
} from "./support";

const command = (page: Page) => expect(page.locator("#command"));

async function zoomInto(page: Page, prefix: string) {
  await node(page, prefix).click();
  await drawn(page, `--from ${prefix} `);
}

test("a zoomed tree survives a reload, and its link says that it was for another input", async ({
  page,
  context,
}) => {
  await visit(page, { figure: "tree" });
  await page.locator("#input").fill(SMALL_PROGRAM);
  await drawn(page, "day17.txt");
  await zoomInto(page, "34");
  await page.reload();
  await drawn(page, "--from 34 day17.txt");

  const friend = await context.newPage();
  await friend.goto(await copied(page, "link"));
  await drawn(friend, "octoviz tree tree.png");
  await expect(friend.locator("#mismatch")).toContainText("made for another input");
});

test("an early link to another input's branch says so, and shows a picture", async ({ page }) => {
  await visit(page, { figure: "tree", format: "png", from: "3" });
  await expect(page.locator("#still")).toBeVisible();
  await expect(page.locator("#mismatch")).toContainText("made for another input");
  await press(page, "Zoom out");
  await drawn(page, "octoviz tree tree.png");
});

test("Back and Forward walk zooms and figures", async ({ page }) => {
  await visit(page, { figure: "tree" });
  await zoomInto(page, "743");
  await zoomInto(page, "743160");
  await choose(page, "Trace");
  await drawn(page, "trace.png");
  for (const words of ["--from 743160 ", "--from 743 ", "octoviz tree tree.png"]) {
    await page.goBack();
    await drawn(page, words);
  }
  await page.goForward();
  await drawn(page, "--from 743 ");
});

test("after Reset, Zoom out goes to no old branch", async ({ page }) => {
  await visit(page, { figure: "tree" });
  await zoomInto(page, "743");
  await zoomInto(page, "7431");
  await press(page, "Reset");
  await drawn(page, "octoviz tree tree.png");
  await (await field(page, "from")).fill("72");
  await drawn(page, "--from 72 ");
  await press(page, "Zoom out");
  await drawn(page, "octoviz tree tree.png");
});

test("Zoom out works during an error, and the last picture stays", async ({ page }) => {
  await visit(page, { figure: "tree" });
  await zoomInto(page, "746");
  await page.locator("#setting-first").check();
  await expect(page.locator("#setting-from")).toHaveAttribute("aria-invalid", "true");
  await expect(page.locator("#still")).toBeVisible();
  await press(page, "Zoom out");
  await drawn(page, "octoviz tree --first tree.png");
});

test("a cavern that a click stops synchronising can be clicked on, and undone", async ({
  page,
}) => {
  await visit(page, { figure: "animate", generations: "sync", scale: "20", upright: "true" });
  await drawn(page, "sync");
  const generations = page.locator("#setting-generations");
  for (let cell = 0; (await generations.getAttribute("aria-invalid")) !== "true"; cell++) {
    const before = await page.locator("#input").inputValue();
    await page.locator("#hotspots button").nth(cell).click();
    await expect(page.locator("#input")).not.toHaveValue(before);
    await expect(page.locator("#stage")).not.toHaveAttribute("data-state", "drawing");
  }
  await page.locator(".hint").getByRole("button", { name: "Undo" }).click();
  await drawn(page, "sync");
});

test("an error stands beside its field in the page's words, and the picture plays on", async ({
  page,
}) => {
  await visit(page, { figure: "animate", generations: "5" });
  await drawn(page, "animate");
  await (await field(page, "delay")).fill("25");
  const error = page.locator("#setting-delay-error");
  await expect(error).toContainText("25 ms");
  await expect(error).not.toContainText(/--|\.webp|error:/);
  await press(page, "Step forward");
  await expect(page.locator("#position")).toHaveText(/^Generation 1\b/);
  await page.locator(".setting").getByRole("button", { name: "Clear Delay" }).click();
  await drawn(page, "--generations 5 animate.gif");

  await (await field(page, "delay")).fill("soon");
  await refused(page);
  await page.reload();
  await expect(page.locator("#refusal")).toContainText("soon");
  await expect(page.locator("#canvas")).toBeVisible();
});

test("solving and drawing can be cancelled and started again", async ({ page }) => {
  await visit(page, { figure: "chart" });
  await drawn(page, "chart");
  const releases = [await stall(page, "solve"), await stall(page, "open")];
  await page.locator("#input").fill(grid(1));
  const button = (work: string, name: string) => page.locator(work).getByRole("button", { name });
  for (const work of ["#solving", "#drawing"]) await button(work, "Cancel").click();
  for (const release of releases.reverse()) await release();
  for (const work of ["#solving", "#drawing"]) await button(work, "again").click();
  await expect(page.locator("#part1")).toHaveText(/^\d+$/);
  await drawn(page, "day11.txt");
});

test("a control that can do nothing is not offered", async ({ page }) => {
  await visit(page, { figure: "animate", preset: "blog", generations: "3", waves: "true" });
  await drawn(page, "--waves");
  await choose(page, "Card");
  await drawn(page, "--preset card");
  await expect(page.getByRole("radio", { name: "By wave" })).toBeHidden();
  await expect(page.locator("#setting-upright")).toBeHidden();
  await expect(await field(page, "delay")).toBeHidden();
  await choose(page, "Plain");
  await drawn(page, "--waves");
  await expect(page.locator("#setting-upright")).toBeVisible();
});

test("of two options that exclude each other, the newer applies", async ({ page }) => {
  await visit(page, { figure: "chart", theme: "dark" });
  await (await field(page, "colors")).fill("navy,gold");
  await drawn(page, "octoviz chart --colors '#000080,#ffd700' chart.png");
  await choose(page, "magma");
  await drawn(page, "octoviz chart --theme magma chart.png");
});

test("each control shows the value in force", async ({ page }) => {
  await visit(page, { figure: "animate", preset: "blog", generations: "3" });
  await drawn(page, "--preset blog");
  await expect(page.locator("#setting-style")).toHaveValue("glow");
  await expect(page.getByRole("radio", { name: "deep-sea" })).toBeChecked();
  await expect(page.locator("#setting-caption")).toBeChecked();
  await expect(page.locator("#setting-scale")).toHaveValue(/^\d\d$/);
  await expect(await field(page, "delay")).toHaveValue("120");
  await expect(page.locator("#options")).not.toContainText("[default");

  await page.getByRole("slider", { name: "Delay" }).fill("300");
  await choose(page, "magma");
  await page.locator("#setting-caption").uncheck();
  await drawn(page, "--delay 300");
  await command(page).toContainText(/--theme magma.*--no-caption/);
});

test("an option goes with the input that it was for, and comes back with it", async ({ page }) => {
  await visit(page, { figure: "trace", "register-a": "729" });
  await drawn(page, "--register-a 729");
  await page.locator("#input").fill(SMALL_PROGRAM);
  await drawn(page, "octoviz trace day17.txt");
  await expect(page.locator("#mismatch")).toContainText("Register A");
  await press(page, "Undo");
  await drawn(page, "--register-a 729");

  await visit(page, { figure: "animate", generations: "1", scale: "60" });
  await drawn(page, "--scale 60");
  await page.locator("#input").fill(grid(1, 80));
  await drawn(page, "--generations 1 day11.txt");
});

test("scale and duration go with the view that they were for", async ({ page }) => {
  await visit(page, { figure: "tree", format: "gif", depth: "2", scale: "1", duration: "3" });
  await drawn(page, "--duration 3");
  await choose(page, "Still");
  await drawn(page, "octoviz tree --depth 2 tree.png");
  await page.goBack();
  await drawn(page, "--duration 3");
  await choose(page, "Card");
  await drawn(page, "--preset card tree.png");
});

test("the format never changes back by itself", async ({ page }) => {
  await visit(page, { figure: "tree", depth: "2" });
  await choose(page, "SVG");
  await choose(page, "WebP");
  for (const [name, file] of [
    ["Still", "tree.svg"],
    ["Step by step", "tree.webp"],
    ["Card", "tree.svg"],
    ["Column", "tree.webp"],
  ] as const) {
    await choose(page, name);
    await drawn(page, file);
  }
  await press(page, "Reset");
  await drawn(page, "octoviz tree tree.webp");
});

test("a failed fetch is blamed on the network, and can be tried again", async ({ page }) => {
  for (const file of ["octoviz.wasm", "worker.js"]) {
    await page.route(`**/${file}`, (route) => route.abort(), { times: 1 });
    await page.goto("./");
    await expect(page.locator("#loading")).toContainText(`${file} could not be fetched`);
  }
  await press(page, "Try again");
  await drawn(page, "animate");
});

test("a browser that limits changes to the history breaks nothing", async ({ page }) => {
  await visit(page, { figure: "chart" });
  await drawn(page, "chart");
  const lift = await page.evaluateHandle(() => {
    history.replaceState = () => {
      throw new DOMException("more than 100 times per 10 seconds", "SecurityError");
    };
    return () => Reflect.deleteProperty(history, "replaceState");
  });
  await page.locator("#setting-title").fill("Often");
  await drawn(page, "--title Often");
  await lift.evaluate((run) => run());
  await expect(page).toHaveURL(/title=Often/);
});
