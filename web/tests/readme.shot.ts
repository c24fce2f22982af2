// Takes the README's picture of the page.

import { resolve } from "node:path";
import { drawn, node, test, visit } from "./support";

test("docs/web.png", async ({ page }) => {
  await visit(page, { figure: "tree" });
  await drawn(page, "octoviz tree");
  await page.waitForFunction(() =>
    [...document.querySelectorAll("#gallery canvas")].every((canvas) =>
      canvas.hasAttribute("width"),
    ),
  );
  await node(page, "743160").hover();
  await page.screenshot({ path: resolve(import.meta.dirname, "../../docs/web.png") });
});
