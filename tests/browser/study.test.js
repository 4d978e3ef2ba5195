import assert from "node:assert/strict";
import { test } from "node:test";
import { here, openBoard, scriptEngine } from "./harness.js";

test("analysis shows live lines, and leaves the game in play alone", async (t) => {
  const { tab } = await openBoard(t, ["--game", "gomoku"]);
  await tab.press("Analyse");
  await tab.click("h8", "h9");
  await tab.page.locator("#lines li").nth(2).waitFor();
  await tab.shows("effort", /depth \d+/);
  assert.match(await tab.page.getByRole("meter").getAttribute("aria-valuetext"), /^Black [+−w]/);
  await tab.press("Play");
  assert.deepEqual(await tab.moves(), []);
  await tab.press("Analyse");
  assert.deepEqual(await tab.moves(), ["h8", "h9"]);
});

test("a solved position has a value for every move", async (t) => {
  const permissions = ["clipboard-read", "clipboard-write"];
  const { tab } = await openBoard(t, ["--game", "tictactoe"], { permissions });
  await tab.press("Analyse");
  await tab.paste("1. B2 b1");
  await tab.shows("status", "X wins in 3");
  await tab.shows("effort", "solved");
  assert.equal(await tab.page.locator("#lines li").count(), 7);
  assert.deepEqual(await tab.squares("draw"), ["b3"]);
  const copied = async (button) => {
    await tab.press(button);
    return tab.page.evaluate(() => navigator.clipboard.readText());
  };
  assert.equal(await copied("Copy FEN"), "3/1x1/1o1 x");
  assert.equal(await copied("Copy moves"), "b2 b1");
});

test("Neutreeko's start is shown as solved", async (t) => {
  const { tab } = await openBoard(t);
  await tab.press("Analyse");
  await tab.shows("effort", "solved");
  await tab.shows("status", "a draw with best play");
  assert.equal(await tab.page.locator("#lines li").count(), 14);
});

test("the one move that wins is not buried under those that lose", async (t) => {
  const { tab } = await openBoard(t, ["--game", "mnk:7,7,3"]);
  await tab.press("Analyse");
  await tab.paste("a1 a7 b1 b7");
  await tab.shows("lines", /\d\d other moves lose/);
  assert.deepEqual(await tab.squares("wins in 1"), ["c1"]);
  assert.deepEqual(await tab.squares("loses"), []);
});

test("the evaluation bar says nothing of a position that has no score", async (t) => {
  const { tab } = await openBoard(t, [
    "--game",
    "tictactoe",
    ...scriptEngine("M", "minimax-engine.js"),
  ]);
  await tab.press("Analyse");
  await tab.click("b2", "b1");
  await tab.page.locator("#gauge[aria-valuetext^='X +']").waitFor();
  await tab.page.route("**/api/search", () => {});
  await tab.click("a1");
  assert.equal(await tab.page.getByRole("meter").getAttribute("aria-valuetext"), "No evaluation");
  await tab.shows("lines", "M is thinking, and has sent no score or line so far.");
});

test("an engine that sends no info is said to, in analysis and in review", async (t) => {
  const silent = scriptEngine("Mute", "flaky-engine.js", here("."));
  const { tab } = await openBoard(t, ["--game", "tictactoe", ...silent]);
  await tab.press("Analyse");
  await tab.click("b2");
  assert.match(await tab.shows("lines", "Mute gives no score"), /a1/);
  await tab.press("Review");
  await tab.shows("notice", "Mute gives no scores, so it cannot review a game.");
});

test("an unbalanced position is set up, played from and kept", async (t) => {
  const { tab } = await openBoard(t, ["--game", "mnk:5,5,4"]);
  await tab.press("Set up");
  await tab.click("a1", "b1", "c1", "d1", "e5");
  await tab.select("Side to move", "Black to move");
  await tab.shows("setup-fault", "Black is to move, but already holds a winning line");
  await tab.click("d1");
  await tab.page.getByRole("radio", { name: "White" }).check();
  await tab.click("e5");
  await tab.press("Play from it");
  await tab.shows("fen", "4o/5/5/5/xxx2 x");
  await tab.click("d1");
  await tab.shows("status", "Black wins");
  await tab.kept();
  await tab.reload();
  assert.equal(await tab.fen(), "4o/5/5/5/xxxx1 o");
});

test("a sliding game is set up with its own number of pieces", async (t) => {
  const { tab } = await openBoard(t, ["--game", "neutron"]);
  await tab.press("Set up");
  await tab.click("a1");
  await tab.shows("setup-fault", "Black needs 5 pieces, and has 4.");
  await tab.click("a2");
  await tab.page.getByRole("radio", { name: "neutron" }).check();
  await tab.click("d4");
  await tab.page.getByLabel("First turn").uncheck();
  await tab.press("Analyse it");
  await tab.shows("fen", /^ooooo\/3n1\/5\/x4\/1xxxx x$/);
});
