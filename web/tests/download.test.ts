// Downloads, the texts that go with them, and work that is too long or too large.

import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, type Page } from "@playwright/test";
import { difference } from "./pixels";
import {
  choose,
  copied,
  download,
  drawn,
  example,
  field,
  press,
  scratch,
  shell,
  test,
  visit,
} from "./support";

/** Each figure, kept short. Those of Day 17 are drawn for the example, the others for a pasted grid. */
const FIGURES: Record<string, string>[] = [
  { figure: "animate", preset: "blog", generations: "12", scale: "24" },
  { figure: "filmstrip", theme: "deep-sea" },
  { figure: "chart", accent: "teal" },
  { figure: "tree", depth: "3", theme: "dark" },
  { figure: "trace", "register-a": "729", preset: "phone" },
];

async function expectTheCommandsPixels(page: Page) {
  const { name, bytes } = await download(page);
  shell((await page.locator("#command").textContent()) ?? "");
  const theirs = readFileSync(scratch(name));
  if (/\.(svg|html)$/.test(name)) return expect(bytes.toString()).toBe(theirs.toString());

  const { frames, pixels } = await difference(page, name, [bytes, theirs]);
  expect(frames[0]?.length).toBeGreaterThan(0);
  expect(frames[0], name).toEqual(frames[1]);
  expect(pixels, name).toBe(0);
}

for (const fields of FIGURES) {
  test(`${fields.figure} downloads what its command writes, in every format`, async ({ page }) => {
    const isGrid = ["animate", "filmstrip", "chart"].includes(fields.figure ?? "");
    await visit(page, isGrid ? { ...fields, input: example("cavern.txt") } : fields);
    await drawn(page, `octoviz ${fields.figure}`);
    if (isGrid) {
      const { name, bytes } = await download(page, "Save your input");
      scratch(name, bytes);
    }

    const formats = await page.locator("#formats input").all();
    expect(formats.length).toBeGreaterThanOrEqual(2);
    for (const format of formats) {
      await format.check();
      await drawn(page, `${fields.figure}.${await format.getAttribute("value")}`);
      await expectTheCommandsPixels(page);
    }
  });
}

test("whole trees and a cascade's stars have the binary's pixels too", async ({ page }) => {
  const stills: Record<string, string>[] = [
    { figure: "tree" },
    { figure: "tree", first: "true" },
    { figure: "tree", first: "true", preset: "phone" },
    { figure: "tree", repeats: "all", theme: "deep-sea" },
    { figure: "tree", show: "all", depth: "4", scale: "3" },
    { figure: "tree", preset: "card" },
    { figure: "filmstrip", waves: "true", at: "10" },
  ];
  for (const [index, fields] of stills.entries()) {
    await visit(page, { ...fields, title: `still${index}`, format: "png" });
    await drawn(page, `still${index}`);
    await expectTheCommandsPixels(page);
  }
});

test("the plain cavern and a user's font have the binary's pixels too", async ({ page }) => {
  await visit(page, { figure: "animate" });
  await drawn(page, "octoviz animate animate.gif");
  await expectTheCommandsPixels(page);

  await visit(page, { figure: "chart" });
  await drawn(page, "chart.png");
  const fonts = resolve(import.meta.dirname, "../../src/text/fonts");
  const [first = "", second = ""] = readdirSync(fonts).filter((name) => name.endsWith(".ttf"));
  const copy = (name: string, as: string) => scratch(as, readFileSync(join(fonts, name)));
  await page
    .locator("#setting-font")
    .setInputFiles([copy(first, "my font.ttf"), copy(second, "b.ttf")]);
  await drawn(page, "--font 'my font.ttf' --font b.ttf");
  await expectTheCommandsPixels(page);
});

test("the fallback font is fetched only for a title that needs it", async ({ page }) => {
  let fetches = 0;
  await page.route("**/fallback.ttf", (route) =>
    ++fetches === 1 ? route.abort() : route.continue(),
  );
  await visit(page, { figure: "chart", title: "Day 11" });
  await drawn(page, "chart.png");
  expect(fetches).toBe(0);

  await page.locator("#setting-title").fill("תמנון");
  await expect(page.locator("#refusal")).toContainText("could not be fetched");
  await press(page, "Try again");
  await drawn(page, "תמנון");
  await expectTheCommandsPixels(page);
  expect(fetches).toBe(2);
});

test("the writer's words reach the command, and the caption can be copied", async ({ page }) => {
  await visit(page, { figure: "chart" });
  await drawn(page, "chart.png");
  await (await field(page, "unit")).fill("step");
  await (await field(page, "mark")).fill("100:part 1\n290:the rhythm breaks");
  await (await field(page, "notes")).check();
  await press(page, "no heading");
  await drawn(
    page,
    "--title '' --mark '100:part 1' --mark '290:the rhythm breaks' --unit step --notes",
  );
  expect(await copied(page, "caption")).toContain("step");
  await expectTheCommandsPixels(page);

  await choose(page, "Square");
  await drawn(page, "--preset square");
  await expect(page.locator("#facts")).toHaveText("1080 × 1080");
});

test("a live figure is shown as itself, and runs", async ({ page }) => {
  await visit(page, { figure: "tree", format: "html", depth: "3" });
  await drawn(page, "tree.html");
  await expect(page.frameLocator("#live").getByRole("slider")).toBeVisible();
});

test("a title full of markup stays text", async ({ page }) => {
  const title = `-<img src=x onerror=alert(1)> ](x) "it's" $(exit 1) </svg> &amp;`;
  await visit(page, { figure: "tree", format: "svg", depth: "2" });
  await drawn(page, "tree.svg");
  const images = await page.locator("img").count();
  await page.locator("#setting-title").fill(title);
  await drawn(page, "--title");

  const alt = await copied(page, "alt text");
  await expect(page.locator("#still")).toHaveAttribute("alt", alt);
  expect((await copied(page, "Markdown")).replaceAll("\\", "")).toBe(`![${alt}](tree.svg)`);
  expect(await copied(page, "command")).toBe(await page.locator("#command").textContent());
  await expect(page.locator("img")).toHaveCount(images);
  await expect(page.locator("#command")).toContainText("<img src=x onerror=alert(1)>");
  await expect(page.locator("#still")).not.toHaveJSProperty("naturalWidth", 0);
  await expectTheCommandsPixels(page);
});

test("a long download shows progress, leaves the page alive, and is cancelled", async ({
  page,
}) => {
  const long = { generations: "50000", style: "glow", scale: "40", caption: "true", delay: "200" };
  await visit(page, { figure: "animate", format: "apng", ...long });
  await drawn(page, "animate.apng");
  const files: string[] = [];
  page.on("download", (file) => files.push(file.suggestedFilename()));
  await page.locator("#download").click();
  await expect(page.locator("#writing progress")).toHaveAttribute("value", /^0\.\d/);

  await page.getByRole("button", { name: "Step forward" }).click();
  await expect(page.locator("#scrubber")).toHaveValue("1");
  await page.locator("#writing").getByRole("button", { name: "Cancel" }).click();
  await press(page, "Start again");
  await page.locator("#writing").getByRole("button", { name: "Cancel" }).click();

  await visit(page, { figure: "animate", format: "gif" });
  await drawn(page, "octoviz animate animate.gif");
  await download(page);
  expect(files).toEqual(["animate.gif"]);
});

test("a picture too large for a tab is refused, with a command that works", async ({ page }) => {
  await visit(page, { figure: "animate", generations: "1", scale: "500" });
  await expect(page.locator("#refusal")).toContainText("too large for a browser tab: 5000x5000");
  shell((await page.locator("#refusal code").textContent()) ?? "");
  expect(readFileSync(scratch("animate.gif")).readUInt16LE(6)).toBe(5000);
});
