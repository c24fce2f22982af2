// Takes the README's picture of the page.

import { resolve } from "node:path";
import { drawn, test, visit } from "./support";

test("docs/web.png", async ({ page }) => {
  await page.setViewportSize({ width: 1366, height: 860 });
  await visit(page, { figure: "tree" });
  await drawn(page, "octoviz tree");
  await page.waitForFunction(() =>
    [...document.querySelectorAll("#gallery canvas")].every((canvas) =>
      canvas.hasAttribute("width"),
    ),
  );
  await page
    .locator("#hotspots")
    .getByRole("button", { name: /\b(0o)?743160\b/ })
    .first()
    .hover();
  await page.screenshot({ path: resolve(import.meta.dirname, "../../docs/web.png") });
});
