// The CPU time of all Chromium's processes while the blog cavern plays: live, and as a GIF.

import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { figure } from "./figures";
import { scratch, shell, test } from "./support";

const RUNS = 3;
const PLAYING_MS = 8000;

test.use({ reducedMotion: "no-preference", viewport: { width: 760, height: 1000 } });

for (const grid of ["cavern.txt", "--random 200x200"]) {
  test(`playing ${grid} costs at most twice the GIF's CPU`, async ({ page, browser }) => {
    test.setTimeout(300_000);
    const session = await browser.newBrowserCDPSession();
    async function cpuSeconds() {
      const { processInfo } = await session.send("SystemInfo.getProcessInfo");
      return processInfo.reduce((sum, process) => sum + process.cpuTime, 0);
    }
    async function share(body: string) {
      await page.setContent(`<!doctype html>${body}`);
      await page.waitForTimeout(1500);
      const before = await cpuSeconds();
      await page.waitForTimeout(PLAYING_MS);
      const seconds = (await cpuSeconds()) - before;
      // A figure that had stopped would flatter the result.
      if (body === live) expect(await page.textContent(".ov-play")).toBe("Pause");
      return seconds / (PLAYING_MS / 1000);
    }

    const live = figure(`animate --preset blog ${grid}`);
    shell(`octoviz animate --preset blog ${grid} figure.gif`);
    const gif = `<img src="data:image/gif;base64,${readFileSync(scratch("figure.gif"), "base64")}">`;
    const runs = [];
    for (let run = 0; run < RUNS; run++)
      runs.push({ live: await share(live), gif: await share(gif) });
    runs.sort((one, other) => one.live / one.gif - other.live / other.gif);
    const median = runs[RUNS >> 1] ?? { live: Number.NaN, gif: Number.NaN };
    const percent = (share: number) => `${Math.round(100 * share)}%`;
    const ratio = median.live / median.gif;
    console.log(
      `${grid}: live ${percent(median.live)} of a core, GIF ${percent(median.gif)}: ${ratio.toFixed(2)} times`,
    );
    expect(ratio).toBeLessThanOrEqual(2);
  });
}
