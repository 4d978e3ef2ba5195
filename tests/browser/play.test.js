import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { openBoard, openForTwo, scriptEngine, temporaryFolder } from "./harness.js";

const ENDED = /wins: |Draw: /;
const MY_TURN = /Your move|wins: |Draw: /;

for (const game of ["neutreeko", "neutron", "gomoku"]) {
  test(`${game} is played to its end against the engine`, async (t) => {
    const { tab } = await openBoard(t, ["--game", game]);
    assert.equal(await tab.page.getByLabel("White's strength").inputValue(), "medium");
    while (!ENDED.test(await tab.shows("status", MY_TURN))) {
      const notes = game === "gomoku" ? ["empty"] : ["legal move", "can move"];
      const choices = await Promise.all(notes.map((note) => tab.squares(note)));
      await tab.click(choices.flat()[0]);
    }
    assert.ok((await tab.moves()).length >= 2);
    await tab.press("Play again");
    assert.deepEqual(await tab.moves(), []);
  });
}

test("legal moves, the last move and the winning line are marked", async (t) => {
  const { tab } = await openForTwo(t, "neutreeko");
  assert.deepEqual(await tab.squares("can move"), ["b1", "c4", "d1"]);
  await tab.click("b1");
  assert.deepEqual(await tab.squares("legal move"), ["a1", "a2", "b4", "c1"]);
  await tab.click("b4", "b5", "a5", "d1", "d4");
  await tab.shows("status", "Black wins: three in a row");
  assert.deepEqual(await tab.squares("winning"), ["b4", "c4", "d4"]);
  assert.deepEqual(await tab.squares("last move"), ["d4"]);
  assert.equal(await tab.page.locator("polyline.winning").count(), 1);
});

test("a Neutron turn is two steps, and the first can be taken back", async (t) => {
  const { tab } = await openForTwo(t, "neutron");
  await tab.click("b1", "b4");
  await tab.shows("status", "White: slide the neutron");
  await tab.click("e3");
  assert.deepEqual(await tab.squares("neutron"), ["e3"]);
  await tab.press("Undo");
  assert.deepEqual(await tab.squares("neutron"), ["c3"]);
  await tab.click("c2");
  await tab.cell("a5").dragTo(tab.cell("a2"));
  await tab.shows("status", "Black: slide the neutron");
  await tab.click("b1");
  await tab.shows("status", "Black wins");
  assert.deepEqual(await tab.moves(), ["b1b4", "c3c2,a5a2", "c2b1"]);
});

test("a hint finds the win, and undo and redo skip the engine's turns", async (t) => {
  const { tab } = await openBoard(t);
  await tab.paste("b1b4 b5a5");
  await tab.shows("moves", "b5a5");
  await tab.press("Hint");
  await tab.shows("status", "Hint: d1d4");
  assert.equal(await tab.page.locator(".arrow").count(), 1);
  const fen = await tab.fen();
  await tab.press("Undo");
  assert.equal(await tab.fen(), "1o1o1/2x2/5/2o2/1x1x1 x");
  await tab.press("Redo");
  assert.equal(await tab.fen(), fen);
});

test("two engines play a game out, each under its own limit", async (t) => {
  const { tab } = await openBoard(t, ["--game", "tictactoe"]);
  await tab.select("O's strength", "Nodes");
  await tab.page.getByLabel("X's player").selectOption({ index: 1 });
  await tab.shows("status", ENDED);
  assert.ok((await tab.moves()).length >= 5);
});

test("a reload keeps the game, and a second tab has its own", async (t) => {
  const { tab, openTab } = await openForTwo(t, "gomoku");
  await tab.click("h8", "h9");
  const other = await openTab();
  assert.deepEqual(await other.moves(), []);
  await other.newGame("Tic-tac-toe");
  await other.shows("game-title", "Tic-tac-toe");
  await other.click("b2");
  await other.shows("status", "Your move");
  await tab.reload();
  await tab.click("i9");
  assert.deepEqual(await tab.moves(), ["h8", "h9", "i9"]);
  assert.equal((await other.moves()).length, 2);
});

test("the keyboard alone can play and undo", async (t) => {
  const { tab } = await openForTwo(t, "neutreeko");
  await tab.page.getByRole("button", { name: "Play", exact: true }).focus();
  for (const key of ["b", "ArrowUp", "Enter", "End", "Space"]) await tab.page.keyboard.press(key);
  await tab.shows("spoken", "Black played c4e4");
  await tab.page.keyboard.press("u");
  await tab.shows("fen", "1o1o1/2x2/5/2o2/1x1x1 x");
});

test("a 70x70 board scrolls inside a phone's screen, with cells to tap", async (t) => {
  const phone = { viewport: { width: 375, height: 700 }, hasTouch: true, isMobile: true };
  const { tab } = await openForTwo(t, "mnk:70,70,10", phone);
  await tab.cell("ai35").tap();
  await tab.shows("moves", "ai35");
  assert.ok((await tab.cell("ai35").boundingBox()).width >= 24);
  assert.equal(await tab.page.evaluate(() => document.documentElement.scrollWidth), 375);
  await tab.press("Whole board");
  assert.ok((await tab.page.locator("#cells").boundingBox()).width < 375);
});

test("nothing overflows its card or the page, at any width", async (t) => {
  const { tab } = await openBoard(t, ["--engine", `name=${"Long".repeat(20)}`]);
  await tab.select("White's strength", "Nodes");
  for (const width of [360, 640, 800, 1010, 1440]) {
    await tab.page.setViewportSize({ width, height: 600 });
    const spilling = await tab.page.locator("html, header, .card").evaluateAll((all) => {
      return all
        .filter((part) => part.scrollWidth > part.clientWidth)
        .map((part) => part.textContent);
    });
    assert.deepEqual(spilling, [], `${width} pixels`);
  }
});

test("a bad FEN is explained, and the game is kept", async (t) => {
  const { tab } = await openForTwo(t, "neutreeko");
  await tab.click("b1", "c1");
  await tab.paste("3/3/3 x");
  await tab.shows("notice", "the FEN's board is 3x3, but the game's is 5x5");
  assert.deepEqual(await tab.moves(), ["b1c1"]);
});

test("a crashed engine is reported as text, and the game goes on", async (t) => {
  const mended = path.join(temporaryFolder(), "mended");
  const engine = scriptEngine("<i>F</i>", "flaky-engine.js", mended);
  const { tab } = await openBoard(t, ["--game", "tictactoe", ...engine]);
  await tab.click("b2");
  assert.match(await tab.shows("notice", "<i>F</i>"), /out of <b>cheese<\/b>/);
  writeFileSync(mended, "");
  await tab.press("Try again");
  await tab.shows("status", "Your move");
  assert.deepEqual(await tab.moves(), ["b2", "a1"]);
});

test("a server that has gone is reported, and the game is kept", async (t) => {
  const { tab, stop } = await openForTwo(t, "tictactoe");
  await tab.click("b2");
  await stop();
  await tab.click("a1");
  await tab.shows("notice", "does not answer");
  assert.deepEqual(await tab.moves(), ["b2"]);
});

test("a new game asks for side and strength, and its rematch swaps the colours", async (t) => {
  const { tab } = await openBoard(
    t,
    scriptEngine("S", "scripted-engine.js", "a1", "a2", "a3", "c3"),
  );
  await tab.newGame("Tic-tac-toe", { "You play": "o", Strength: "easy" });
  assert.equal(await tab.page.getByLabel("X's strength").inputValue(), "easy");
  for (const square of ["b1", "b2"]) {
    await tab.shows("status", "Your move");
    await tab.click(square);
  }
  await tab.shows("status", "X wins");
  await tab.press("Rematch");
  await tab.shows("status", "Your move");
  assert.equal(await tab.page.getByLabel("O's strength").inputValue(), "easy");
  assert.equal(await tab.page.locator("#name-o").inputValue(), "S (easy)");
});

test("a size or a limit out of range is explained", async (t) => {
  const { tab } = await openBoard(t, ["--game", "neutron"]);
  await tab.select("White's strength", "Depth");
  await tab.page.getByLabel("White's limit").fill("2.5");
  await tab.shows("players", "Depth must be a whole number from 1 to 100. It stays at 4.");
  await tab.press("New game");
  await tab.page.getByLabel("Rows").fill("6");
  await tab.shows("chooser-error", "Rows must be 5 or 7.");
});

test("Pause keeps the focus, and a press that is under way, while engines play", async (t) => {
  const moves = "acegikmo"
    .split("")
    .flatMap((file) => [1, 3, 5, 7, 9, 11, 13, 15].map((rank) => file + rank));
  const { tab } = await openBoard(t, scriptEngine("S", "scripted-engine.js", ...moves));
  await tab.newGame("Gomoku", { "You play": "engines" });
  const button = tab.page.locator("#proceed");
  await button.hover();
  await tab.page.mouse.down();
  await tab.page
    .locator("#moves button")
    .nth((await tab.moves()).length + 1)
    .waitFor();
  await tab.page.mouse.up();
  await tab.shows("status", "Paused");
  assert.ok(await button.evaluate((element) => element === document.activeElement));
});

test("no engine is said to think once its move has failed to arrive", async (t) => {
  const { tab } = await openBoard(t, [
    "--game",
    "tictactoe",
    ...scriptEngine("S", "scripted-engine.js", "a1"),
  ]);
  const isReply = (route) => route.request().postData().includes("a1");
  await tab.page.route("**/api/position", (route) =>
    isReply(route) ? route.abort() : route.fallback(),
  );
  await tab.click("b2");
  await tab.shows("notice", "does not answer");
  await tab.shows("status", "Paused");
});

test("half a Neutron turn outlasts turning the board, and the hint completes it", async (t) => {
  const { tab } = await openForTwo(t, "neutron");
  await tab.click("b1", "b4", "e3");
  await tab.press("Turn the board round");
  assert.deepEqual(await tab.squares("neutron"), ["e3"]);
  await tab.press("Hint");
  await tab.shows("status", "Hint: c3e3,");
  assert.deepEqual(await tab.squares("neutron"), ["e3"]);
  await tab.press("Play it");
  assert.match((await tab.moves())[1], /^c3e3,/);
});

test("zooming and turning a large board keep the last move in sight", async (t) => {
  const { tab } = await openForTwo(t, "mnk:60,60,5");
  await tab.paste("e55");
  await tab.shows("moves", "e55");
  for (const button of ["Whole board", ...Array(5).fill("Zoom in"), "Turn the board round"]) {
    await tab.press(button);
    const cell = await tab.cell("e55").boundingBox();
    const { x, y, width, height } = await tab.page.locator("#viewport").boundingBox();
    assert.ok(cell.x >= x && cell.x < x + width && cell.y >= y && cell.y < y + height, button);
  }
  assert.ok((await tab.cell("e55").boundingBox()).width > 32);
});
