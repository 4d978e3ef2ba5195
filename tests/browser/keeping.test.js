import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { keptLines, openBoard, openForTwo, temporaryFolder } from "./harness.js";

async function openLatest(tab) {
  await tab.press("My games");
  await tab.page.locator("#kept .kept").first().click();
  await tab.page.locator("#shelf").waitFor({ state: "hidden" });
  await tab.settled();
}

test("a game outlasts its tab and its server, and goes on at another port", async (t) => {
  const { tab, store, stop } = await openForTwo(t, "renju");
  await tab.click("h8", "h9");
  await tab.press("Undo");
  await tab.click("i9");
  await tab.page.getByLabel("Comment").fill("the <i>indirect</i> opening");
  await tab.kept();
  await tab.page.close();
  await stop();

  const { tab: later } = await openBoard(t, [], { store });
  await openLatest(later);
  await later.shows("game-title", "Renju");
  await later.click("g7");
  assert.deepEqual(await later.moves(), ["h8", "h9", "i9", "g7"]);
  await later.page.getByRole("button", { name: "i9" }).click();
  await later.shows("spoken", "i9");
  assert.equal(await later.page.getByLabel("Comment").inputValue(), "the <i>indirect</i> opening");
});

test("a move that the store did not get is sent by the next tab", async (t) => {
  const { tab, openTab, store } = await openForTwo(t, "tictactoe");
  await tab.page.route("**/api/kept/put", (route) => route.abort());
  await tab.click("b2", "a1");
  await tab.shows("unkept", "does not answer");
  await tab.page.close();
  await openLatest(await openTab());
  assert.deepEqual([...keptLines(store).values()], [["b2", "b2 a1"]]);
});

test("two tabs on one game lose neither's moves", async (t) => {
  const { tab, openTab, store } = await openForTwo(t, "tictactoe");
  await tab.click("b2");
  await tab.kept();
  const other = await openTab();
  await openLatest(other);
  await other.click("a1");
  await other.kept();
  await tab.click("c3");
  await tab.shows("moves", "a1");
  await tab.kept();
  assert.deepEqual([...keptLines(store).values()], [["b2", "b2 c3", "b2 a1"]]);
});

test("a game is deleted, and put back", async (t) => {
  const { tab, store } = await openForTwo(t, "tictactoe");
  await tab.click("b2");
  await tab.press("My games");
  await tab.press("Delete this game");
  await tab.shows("kept", "Deleted");
  assert.equal(keptLines(store).size, 0);
  assert.deepEqual(await tab.moves(), []);
  await tab.press("Put back");
  await tab.press("Close");
  await openLatest(tab);
  assert.deepEqual(await tab.moves(), ["b2"]);
});

test("a store that cannot be written is named, and the game goes on", async (t) => {
  const store = path.join(temporaryFolder(), "file");
  writeFileSync(store, "");
  const { tab } = await openForTwo(t, "tictactoe", { store });
  await tab.click("b2");
  await tab.shows("unkept", `cannot write to ${store}`);
  await tab.reload();
  await tab.click("a1");
  assert.deepEqual(await tab.moves(), ["b2", "a1"]);
});

/** What release 0.1.0 left in a tab's session storage. */
const RELEASED_TAB = {
  "plyline.1.mode": '"analyse"',
  "plyline.1.flipped": "true",
  "plyline.1.players":
    '{"x":{"engine":null,"strength":"medium","amount":1},"o":{"engine":0,"strength":"depth","amount":2}}',
  "plyline.1.play": '{"game":"mnk:15,15,5","fen":null,"moves":["h8","h9","i9","g7"],"ply":2}',
  "plyline.1.analyse": '{"game":"mnk:3,3,3","fen":"3/1x1/3 o","moves":["a1","c3"],"ply":1}',
  "plyline.1.analysed": JSON.stringify('{"game":"neutreeko","fen":null,"moves":[],"ply":0}'),
};

test("a tab that release 0.1.0 stored opens whole, and its games are kept", async (t) => {
  const { tab, store } = await openBoard(t, [], { session: RELEASED_TAB });
  assert.equal(await tab.fen(), "3/1x1/o2 x");
  assert.deepEqual(await tab.moves(), ["a1", "c3"]);
  assert.equal(await tab.page.locator("#files").textContent(), "cba");
  await tab.kept();
  await tab.reload();
  await tab.press("Play");
  assert.deepEqual(await tab.moves(), ["h8", "h9", "i9", "g7"]);
  assert.deepEqual(await tab.squares("last move"), ["h9"]);
  assert.equal(await tab.page.getByLabel("White's limit").inputValue(), "2");
  await tab.kept();
  assert.equal(keptLines(store).size, 2);
});
