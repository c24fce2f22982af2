// A live figure in pages that do to it what real sites do.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { expect, type Page } from "@playwright/test";
import {
  boxOf,
  centre,
  contrastOf,
  distance,
  everyStep,
  figure,
  host,
  pixelsIn,
  post,
  serve,
  shownTexts,
  started,
} from "./figures";
import { scratch, shell, test } from "./support";

const RULE = "animate --numbers --waves --title Heading small.txt";
const SEARCH = "tree --first --title Heading program.txt";
const DARK = "html{background:#111;color:#eee}";

const drawing = (page: Page) => page.locator("svg:visible");

async function expectToStep(page: Page) {
  const label = page.locator(".ov-label").last();
  const before = (await label.textContent()) ?? "";
  await page.getByLabel("Step back").last().click();
  await expect(label).not.toHaveText(before);
}

/** The heading, and a digit in a cell of each colour. */
async function expectReadable(page: Page, svg = drawing(page)) {
  const digits = await svg.locator("text[data-kinds] > :first-child").getByText(/^\d+$/).all();
  expect(digits.length).toBeGreaterThan(2);
  for (const text of [svg.getByText("Heading", { exact: true }), ...digits]) {
    expect(await contrastOf(page, text), (await text.textContent()) ?? "").toBeGreaterThan(3);
  }
}

/** The page's iframe ends just below the controls of its figure, at both widths. */
async function expectFrameToFit(page: Page) {
  const gap = async () => {
    const outer = await boxOf(page.locator("iframe"));
    const inner = await boxOf(page.frameLocator("iframe").locator(".ov-controls"));
    return outer.y + outer.height - (inner.y + inner.height);
  };
  for (const width of [1280, 390]) {
    await page.setViewportSize({ width, height: 1000 });
    await expect(async () => {
      expect(await gap()).toBeGreaterThanOrEqual(0);
      expect(await gap()).toBeLessThan(20);
    }).toPass({ timeout: 30_000 });
  }
}

test.describe("a site's styles change no pixel", () => {
  const STYLES = {
    "figures that shrink to fit": "figure{width:fit-content;margin:auto}",
    "figures that are flex rows or grids": "figure{display:flex;flex-wrap:wrap;margin:1em 40px}",
    "a reset": "*:where(:not(html,title,svg,svg *,style,script)){all:unset;display:revert}",
    "styles for forms and icons":
      "input{appearance:none}button{padding:2em!important}svg{fill:red;stroke:red;width:1em}path{fill:red}",
    "inherited type":
      "main{line-height:3;letter-spacing:.2em;word-spacing:1em;text-transform:uppercase;font-size:30px;" +
      "font-style:italic;font-weight:900;direction:rtl;text-indent:2em;text-shadow:0 0 2px red;white-space:nowrap}",
    "a flex parent": "section{display:flex}",
    "a grid parent that centres": "section{display:grid;place-items:center}",
    "a parent that shrinks to fit": "section{width:fit-content;max-width:100%}",
  };
  for (const [name, css] of Object.entries(STYLES)) {
    test(name, async ({ page }) => {
      const html = `<section>${figure(RULE)}</section>`;
      for (const width of [720, 358]) {
        await page.setViewportSize({ width, height: 900 });
        const shots = [];
        for (const styles of ["", css]) {
          await host(page, html, `${styles} .octoviz{margin-block:0!important}`);
          shots.push(await page.screenshot({ fullPage: true }));
        }
        expect(shots[0]?.equals(shots[1] ?? Buffer.of()), `at ${width} pixels`).toBe(true);
      }
    });
  }
});

test.describe("it starts", () => {
  test("as a page's first innerHTML, and as its second", async ({ page }) => {
    await host(page, "");
    for (const html of [figure(RULE), figure(SEARCH)]) {
      await page.locator("main").evaluate((main, html) => (main.innerHTML = html), html);
      await expectToStep(page);
    }
  });

  test("as a copy that a router puts back", async ({ page }) => {
    await host(page, figure(RULE));
    await page.locator("main").evaluate((main) => main.replaceWith(main.cloneNode(true)));
    await expectToStep(page);
    await expect(page.getByRole("slider")).toHaveCount(1);
  });

  test("when a router patches it into another figure", async ({ page }) => {
    await host(page, figure(RULE));
    await page.locator("[data-live]").evaluate((old, html) => {
      const next = new DOMParser().parseFromString(html, "text/html").querySelector("[data-live]");
      for (const { name, value } of next?.attributes ?? []) old.setAttribute(name, value);
      old.replaceChildren(...(next?.childNodes ?? []));
    }, figure(SEARCH));
    await expect(page.locator(".ov-label")).toContainText("tries");
  });

  test("after WordPress has rewritten its ampersands and added paragraphs", async ({ page }) => {
    const html = figure(RULE)
      .replace(/<[^>]*>/g, (tag) => tag.replace(/&(?!#\d+;|\w{1,8};)/g, "&#038;"))
      .replace("<style", "</p>\n<style")
      .replace("</style>", "</style>\n<p>")
      .replace(/<\/\w+>\n$/, "</p>$&");
    await host(page, html);
    await expectToStep(page);
  });

  test("beside a figure from another release", async ({ page }) => {
    const html = figure(RULE);
    const name = html.match(/<(octoviz-\w+)/)?.[1] ?? "none";
    await host(page, html + html.replaceAll(name, "octoviz-other"));
    await expectToStep(page);
    await expect(page.locator("octoviz-other").getByRole("slider")).toHaveCount(1);
  });
});

test("it stops when it leaves the page, and carries on when it comes back", async ({ page }) => {
  await page.clock.install();
  await host(page, figure("animate --generations 200 --delay 1000 cavern.txt"));
  await page.getByRole("button", { name: "Play" }).click();
  const label = await page.locator(".ov-label").elementHandle();
  const main = await page.locator("main").elementHandle();
  await main?.evaluate((main) => main.remove());
  const before = (await label?.textContent()) ?? "";
  await page.clock.runFor(20_000);
  expect(await label?.textContent()).toBe(before);
  await main?.evaluate((main) => document.body.append(main));
  await expect(page.getByRole("button", { name: "Pause" })).toBeVisible();
  await expect(page.locator(".ov-label")).toHaveText(/^Generation 3\b/);
});

test("the page never sees the keys that the figure uses", async ({ page }) => {
  await host(page, figure(SEARCH));
  await page.evaluate("window.seen = []; onkeydown = onkeyup = ({ key }) => seen.push(key)");
  for (const part of [
    page.getByRole("application"),
    page.getByRole("slider"),
    page.getByLabel("Step back"),
  ]) {
    for (const key of ["ArrowLeft", "ArrowRight", "Home"]) await part.press(key);
  }
  await page.keyboard.press("s");
  expect(await page.evaluate("seen")).toEqual(["s", "s"]);
});

for (const [name, css] of Object.entries({
  "a translucent panel": "html{background:#fff}main{background:#0060ff30}",
  "a gradient": "main{background:linear-gradient(#fdb,#bdf)}",
  "a dark gradient": "main{background:linear-gradient(#035,#403);color:#eee}",
})) {
  test(`nodes and controls are no slabs on ${name}`, async ({ page }) => {
    await page.setViewportSize({ width: 720, height: 1000 });
    await host(page, figure(SEARCH), css);
    await page.getByRole("slider").press("Home");
    await page.getByRole("slider").blur();
    const label = await boxOf(page.locator(".ov-label"));
    const places = [
      { x: label.x + label.width - 3, y: label.y + label.height - 3, width: 1, height: 1 },
    ];
    await page.getByRole("slider").press("End");
    // The inside of each node, beside its digit. Some are plain, and some are tinted.
    for (const digit of (
      await drawing(page).locator("[data-steps] text:visible").getByText("6", { exact: true }).all()
    ).slice(0, 8)) {
      const { x, y, height } = await boxOf(digit);
      places.push({ x: x - 2, y: y + height / 2, width: 1, height: 1 });
    }
    const read = async () => {
      const colours = [];
      for (const place of places) colours.push((await pixelsIn(page, place))[0]);
      return colours;
    };
    const shown = await read();
    await page.addStyleTag({ content: "main>*{opacity:0}" });
    const [controls, ...nodes] = (await read()).map((behind, at) => distance(behind, shown[at]));
    expect(controls).toBeLessThan(3);
    expect(Math.min(...nodes)).toBeLessThan(3);
  });
}

test.describe("on a dark page it is readable", () => {
  test("in an iframe, which it asks for its own height", async ({ page }) => {
    const fit =
      "<script>onmessage = (e) => frames[0].frameElement.height = e.data.octovizHeight</script>";
    await serve(page, "figure.html", figure(RULE));
    await serve(
      page,
      "post",
      post(`${fit}<iframe src="figure.html" width="100%" height="760"></iframe>`, DARK),
    );
    await page.goto("post");
    const frame = page.frameLocator("iframe");
    await expectReadable(page, frame.locator("svg:visible"));
    await expectFrameToFit(page);
  });

  for (const [name, paper] of [
    ["with", ""],
    ["without", "@media print{html{background:#fff}}"],
  ]) {
    test(`in print ${name} backgrounds, and names its step`, async ({ page }) => {
      await host(page, figure(RULE), DARK + paper);
      await page.emulateMedia({ media: "print" });
      await expectReadable(page);
      expect(await contrastOf(page, page.locator(".ov-label"))).toBeGreaterThan(4.5);
      await expect(page.getByRole("button")).toHaveCount(0);
    });
  }

  test("where the page's text is dim, as in mdBook", async ({ page }) => {
    await host(page, figure(RULE), "html{background:#161923;color:#bcbdd0}");
    await expectReadable(page);
  });

  test("under Dark Reader", async ({ page }) => {
    await host(page, figure(RULE));
    await page.addScriptTag({ path: createRequire(import.meta.url).resolve("darkreader") });
    await page.evaluate("DarkReader.enable({})");
    await expect(page.locator("html")).toHaveCSS("background-color", "rgb(24, 26, 27)");
    await expect(() => expectReadable(page)).toPass({ timeout: 20_000 });
  });

  test("in a feed, which keeps no style or script and drops the slash of an empty tag", async ({
    page,
  }) => {
    const inFeed = (html: string) =>
      post(
        html.replace(/<(style|script)\b.*?<\/\1>|<\/?(template|octoviz-)[^>]*>|\/(?=>)/gs, ""),
        DARK,
      );
    await page.setContent(inFeed(figure(SEARCH)));
    const answer = drawing(page).getByText("265652340990875").first();
    await expect(answer).toBeVisible();
    expect(await contrastOf(page, answer)).toBeGreaterThan(4);
    await page.setContent(inFeed(figure(RULE)));
    await expectReadable(page);
    await expect(page.getByRole("button")).toHaveCount(0);
  });

  // The page logs each refusal, so these do not use the `page` that fails on any logged error.
  async function underPolicy(page: Page, html: string, policy: string) {
    const body = post(html).replace("<body", '<body bgcolor="#111111" text="#eeeeee"');
    await serve(page, "strict", body, { "Content-Security-Policy": policy });
    await page.goto("strict");
  }

  test("under a policy that forbids inline styles, scripts and images", async ({ context }) => {
    const page = await context.newPage();
    await underPolicy(page, figure(RULE), "default-src 'self'");
    await expectReadable(page);
    await underPolicy(
      page,
      figure("animate --random 200x200 --generations 2"),
      "default-src 'self'",
    );
    const { x, y } = await centre(drawing(page));
    const colours = await pixelsIn(page, { x, y: y - 100, width: 60, height: 60 });
    expect(new Set(colours.map(String)).size).toBeGreaterThan(5);
  });

  test("and plays, under a policy that allows only its script's hash", async ({ context }) => {
    const [page, html] = [await context.newPage(), figure(RULE)];
    const hash = createHash("sha256").update(html.match(/<script>(.*)<\/script>/s)?.[1] ?? "");
    await underPolicy(
      page,
      html,
      `default-src 'self'; script-src 'sha256-${hash.digest("base64")}'`,
    );
    await expectToStep(page);
    await expect(page.locator(".ov-play")).toHaveCSS("width", "68px");
    await expectReadable(page);
  });
});

test("a gallery's iframe is as tall as its figure, on a desktop and on a phone", async ({
  page,
}) => {
  scratch("jobs.toml", '[[tree]]\nfirst = true\noutput = "tree.html"');
  shell("octoviz batch jobs.toml --gallery gallery.html");
  for (const name of ["gallery.html", "tree.html"]) {
    await serve(page, name, readFileSync(scratch(name), "utf8"));
  }
  await page.goto("gallery.html");
  await expectFrameToFit(page);
});

test.describe("in Hugo", () => {
  /** The page that `hugo --minify` makes of a figure, and the words that it counts there. */
  function built(html: string) {
    scratch("site/hugo.toml", "");
    scratch("site/figure.html", html);
    scratch("site/layouts/shortcodes/live.html", '{{ readFile "figure.html" | safeHTML }}');
    scratch("site/layouts/_default/single.html", `{{ .WordCount }}\n${post("{{ .Content }}")}`);
    scratch("site/content/post.md", "---\n---\n{{< live >}}");
    shell("hugo --quiet --minify --source site");
    const page = readFileSync(scratch("site/public/post/index.html"), "utf8");
    return { words: Number.parseInt(page, 10), page: page.replace(/^\d+/, "") };
  }

  for (const command of [RULE, "trace --show listing program.txt"]) {
    test(`minifying changes no text of ${command}`, async ({ page }) => {
      const read = async () => {
        if (command === RULE) return everyStep(page.getByRole("figure"), shownTexts);
        return drawing(page).evaluate(shownTexts);
      };
      const html = figure(command);
      await host(page, html);
      const expected = await read();
      await page.goto("about:blank");
      await page.setContent(built(html).page);
      await started(page);
      expect(await read()).toEqual(expected);
    });
  }

  test("what only the player needs is not text of the post", () => {
    const html = figure("trace program.txt");
    expect(built(html).words).toBeLessThan(300);
  });
});
