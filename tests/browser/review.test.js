import assert from "node:assert/strict";
import { test } from "node:test";
import { openForTwo, scriptEngine } from "./harness.js";

/** O's b1 loses, X's b3 lets the win go, and O's a2 loses again. */
const GAME = "b2 b1 b3 a2 a3 c1 c3";
const MINIMAX = scriptEngine("M", "minimax-engine.js");

for (const [name, engine] of Object.entries({ "our engine": [], "another engine": MINIMAX })) {
  test(`${name} reviews a game, whose mistakes are stepped through and tried again`, async (t) => {
    const { tab } = await openForTwo(t, "tictactoe", {}, engine);
    await tab.paste(GAME);
    await tab.shows("status", "X wins");
    // A limit of depth gives the same grades however busy the machine is.
    await tab.page.route("**/api/search", (route) =>
      route.fallback({ postData: { ...route.request().postDataJSON(), strength: { depth: 9 } } }),
    );
    await tab.press("Review");
    await tab.page.locator("#progress.idle").waitFor({ state: "attached" });
    assert.deepEqual(await tab.page.locator("#moves .blunder").allTextContents(), [
      "b1",
      "b3",
      "a2",
    ]);
    assert.equal(await tab.page.locator("#chart circle").count(), 3);
    await tab.press("Turning point");
    await tab.shows("status", "a2 is a blunder, and the turning point");
    await tab.press("Previous mistake");
    await tab.press("Previous mistake");
    await tab.shows("remark", "Better");

    await tab.press("Try again");
    await tab.shows("status", "Find a better move for O");
    await tab.click("c2");
    await tab.shows("status", "c2 is a blunder");
    await tab.press("Try again");
    await tab.click("c3");
    await tab.shows("status", /c3 is (the best|a good) move/);
    await tab.press("Next mistake");
    await tab.shows("status", "b3 is a blunder");
    assert.deepEqual(await tab.mainLine(), GAME.split(" "));
    assert.match(await tab.save(), /W\[bc\]BM\[2\]C\[Review: blunder/);
  });
}

test("a review shows its progress, stops, and goes on where it was", async (t) => {
  const { tab } = await openForTwo(t, "tictactoe", {}, MINIMAX);
  await tab.paste(GAME);
  await tab.shows("status", "X wins");
  let [searches, allowed] = [0, 2];
  await tab.page.route("**/api/search", (route) => ++searches <= allowed && route.fallback());
  await tab.press("Review");
  await tab.shows("review-count", "2 of 7 positions");
  await tab.press("Stop");
  await tab.kept();
  allowed = Infinity;
  await tab.press("Resume");
  await tab.page.locator("#progress.idle").waitFor({ state: "attached" });
  await tab.kept();
  allowed = 0;
  await tab.reload();
  await tab.page.locator("#progress.idle").waitFor({ state: "attached" });
  assert.equal(await tab.page.locator("#moves .blunder").count(), 3);
});
