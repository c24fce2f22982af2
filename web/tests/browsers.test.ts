// Firefox and WebKit load the page, solve, play and download.

import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { BROWSERS } from "./browsers";
import { example, scratch, shell } from "./support";

for (const [name, launch] of Object.entries(BROWSERS)) {
  test(`${name} loads, solves, plays and downloads`, async ({ baseURL }) => {
    const browser = await launch(scratch(name));
    const property = (selector: string, name: string) =>
      browser.evaluate<string>(`document.querySelector("${selector}").${name}`);
    const reads = (selector: string) => expect.poll(() => property(selector, "textContent"));
    try {
      const fields = { figure: "animate", generations: "30", input: example("cavern.txt") };
      await browser.visit(`${baseURL}#${new URLSearchParams(fields)}`);
      await reads("#part2").toBe("87");
      await reads("#position").toMatch(/^Generation/);
      const fetches = "performance.getEntriesByName(new URL('octoviz.wasm', location).href).length";
      expect(await browser.evaluate(fetches)).toBe(1);
      await browser.send("Refresh");
      await reads("#part2").toBe("87");

      await reads("#command").toContain("animate.gif");
      await browser.click("#forward");
      await browser.click("#back");
      await browser.click("#play");
      await reads("#position").toMatch(/^Generation 30\b/);

      await browser.click("#download");
      await reads("#download-result").toContain("Saved animate.gif");
      scratch("day11.txt", example("cavern.txt"));
      shell(await property("#command", "textContent"));
      const file = scratch(`${name}/animate.gif`);
      await expect
        .poll(
          () => existsSync(file) && readFileSync(file).equals(readFileSync(scratch("animate.gif"))),
        )
        .toBe(true);
    } finally {
      await browser.close();
    }
  });
}
