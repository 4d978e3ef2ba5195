import assert from "node:assert/strict";
import { test } from "node:test";
import { openBoard, openForTwo, scriptEngine } from "./harness.js";

const MINIMAX = scriptEngine("M", "minimax-engine.js");

test("another move against the engine makes a variation, and one step leaves it", async (t) => {
  const { tab } = await openBoard(t, ["--game", "tictactoe", ...MINIMAX]);
  await tab.click("b2");
  await tab.shows("moves", "a1");
  await tab.press("Undo");
  await tab.click("c3");
  await tab.page.locator(".variation button").nth(1).waitFor();
  assert.deepEqual(await tab.moves(), ["b2", "c3", "b2", "a1"]);
  await tab.press("Undo");
  await tab.press("Redo");
  assert.equal(await tab.fen(), "2x/1o1/3 x");
  await tab.press("Main line");
  await tab.press("Last position");
  assert.equal(await tab.fen(), "3/1x1/o2 x");
});

test("what is tried in Analyse stays beside the game in play", async (t) => {
  const { tab } = await openForTwo(t, "tictactoe", {}, MINIMAX);
  await tab.click("b2");
  await tab.press("Analyse");
  await tab.click("a1", "a2");
  await tab.press("Play");
  await tab.click("c3");
  assert.deepEqual(await tab.mainLine(), ["b2", "c3"]);
  assert.deepEqual(await tab.moves(), ["b2", "c3", "a1", "a2"]);
});

test("a variation is promoted, deleted and put back", async (t) => {
  const { tab } = await openForTwo(t, "tictactoe");
  await tab.click("b2", "a1", "a2");
  await tab.press("First position");
  await tab.click("c3", "c2");
  await tab.press("Make this the main line");
  assert.deepEqual(await tab.mainLine(), ["c3", "c2"]);
  await tab.press("Undo");
  await tab.page.keyboard.press("ArrowDown");
  await tab.shows("spoken", "X played b2");
  await tab.press("Delete from here");
  await tab.shows("notice", "Deleted 3 moves.");
  assert.deepEqual(await tab.moves(), ["c3", "c2"]);
  await tab.press("Put back");
  assert.deepEqual(await tab.moves(), ["c3", "b2", "a1", "a2", "c2"]);
});

test("the move list stays still under the pointer", async (t) => {
  const { tab } = await openBoard(t, ["--game", "gomoku"], {
    viewport: { width: 1024, height: 900 },
  });
  await tab.press("Analyse");
  const moves = [..."acegikmo"].flatMap((file) => [1, 4, 7, 10, 13].map((rank) => file + rank));
  await tab.paste(moves.join(" "));
  const move = tab.page.locator("#moves").getByRole("button", { name: "m7" });
  await move.hover();
  const before = await move.boundingBox();
  await move.click();
  await tab.shows("spoken", "played m7");
  await tab.page.locator("#lines button").nth(2).waitFor();
  assert.deepEqual(await move.boundingBox(), before);
});
