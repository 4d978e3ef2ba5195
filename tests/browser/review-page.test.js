/** The page that `plyline analyse --html` writes. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { browser, program, temporaryFolder } from "./harness.js";

const MARKUP = "</script><img src=x onerror=alert(1)>$script$";
const GAMES = `(;SZ[3]RU[3 or more in a row]PB[${MARKUP}];B[ac];W[ab]C[${MARKUP}];B[ba];W[bb])
(;RU[neutreeko]SZ[5]PB[Ann];B[b1c1])`;

test("a review's page steps through mistakes and better lines, and keeps markup as text", async (t) => {
  const file = path.join(temporaryFolder(), "review.html");
  execFileSync(program("plyline"), ["analyse", "--nodes", "500", "--html", file], { input: GAMES });
  const page = await browser.newPage({ viewport: { width: 360, height: 700 } });
  t.after(() => page.close());
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.isNavigationRequest() || faults.push(request.url()));
  await page.goto(pathToFileURL(file).href);
  const text = (id) => page.locator(`#${id}`).textContent();
  const pieces = () => page.locator("#board use").count();

  assert.equal(await text("title"), `${MARKUP} v O`);
  await page.keyboard.press("Home");
  await page.getByRole("button", { name: "Mistake ›" }).click();
  assert.match(await text("note"), /^2\. a2\?\? by O: blunder, loss in/);
  assert.equal(await text("comment"), MARKUP);

  await page.locator("#lines").getByRole("button", { name: "b2" }).click();
  assert.deepEqual([await pieces(), await page.locator("#board .grade").count()], [2, 0]);
  await page.keyboard.press("ArrowLeft");
  assert.equal(await page.locator("#board .grade").count(), 1);
  await page.locator("#mistakes button").nth(1).click();
  assert.equal(await pieces(), 3);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);

  await page.getByLabel("Game").selectOption({ index: 1 });
  assert.deepEqual([await text("title"), await pieces()], ["Ann v White", 6]);
  assert.deepEqual([await page.locator("img").count(), faults], [0, []]);
});
