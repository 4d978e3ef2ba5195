/** The page of `plyline-referee report --html`. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { browser, program, temporaryFolder } from "./harness.js";

const MARKUP = '</script><img src=x onerror="throw 1">$title$';

const games = [
  ["Random", "QuasiRandom", "caro", 1],
  ["QuasiRandom", "Deep Blue", "caro6", 10],
  ["Deep Blue", "v1", "renju", 11],
  ["v12", MARKUP, "standard:9,12", 21],
].map(([p1, p2, game, round], id) => ({
  ...{ type: "game", id: `${id}`, game, round, p1, p2, moves: ["e5", "f5", "a1"] },
  fen: `${(id === 3 ? Array(9).fill(12) : Array(15).fill(15)).join("/")} x`,
  ...{ result: "p1win", termination: "abandoned", reason: `${p2} crashed`, stderr: [p2] },
}));

/** A script error fails the test. */
async function openReport(t, width) {
  const [file, html] = ["games", "report.html"].map((name) => path.join(temporaryFolder(t), name));
  writeFileSync(file, games.map((game) => `${JSON.stringify(game)}\n`).join(""));
  execFileSync(program("plyline-referee"), ["report", file, "--html", html]);
  const page = await browser.newPage({ viewport: { width, height: 800 } });
  const faults = [];
  t.after(() => page.close().then(() => assert.deepEqual(faults, [])));
  page.on("pageerror", (error) => faults.push(error.stack));
  await page.goto(pathToFileURL(html).href);
  return page;
}

test("the filter finds a round, a name or a board exactly", async (t) => {
  const page = await openReport(t, 1024);
  for (const [query, rounds] of [
    ["round 1", [1]],
    ["Round 10", [10]],
    ["random", [1]],
    ["rand", [1, 10]],
    ["caro", [1]],
    ["v1", [11]],
    ["deep blue renju", [11]],
    ["1-0 crashed", [1, 10, 11, 21]],
    ["(", []],
  ]) {
    await page.fill("#filter", query);
    const entries = await page.locator("#list button").allTextContents();
    const found = entries.map((entry) => Number(entry.match(/round (\d+)/)[1]));
    assert.deepEqual(found, rounds, query);
  }
});

test("on a phone nothing overflows, a game replays, and a name stays text", async (t) => {
  const page = await openReport(t, 360);
  await page.locator("#list button").last().click();
  assert.equal(await page.textContent("#stderr"), MARKUP);
  assert.equal(await page.locator("img").count(), 0);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  const stones = page.locator('#board use[href^="#stone"]');
  assert.equal(await stones.count(), 3);
  await page.click("#back");
  assert.equal(await stones.count(), 2);
});
