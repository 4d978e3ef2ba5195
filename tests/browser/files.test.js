import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { openBoard, openForTwo, temporaryFolder } from "./harness.js";

const NAME = "<img src=x onerror=alert(1)>] \\ 李";
const COMMENT = "</textarea><script>alert(1)</script> [a]\nsecond line";
const TWO_GAMES = "(;GM[4]SZ[15]RU[renju]PB[Ann]PW[Bo];B[hh])(;GM[4]SZ[9]PB[Cy]PW[Di];B[ee];W[aa])";

/** Drops a file on the page, or pastes text there. */
function handOver(tab, type, text) {
  return tab.page.evaluate(
    ([type, text]) => {
      const data = new DataTransfer();
      if (type === "drop") data.items.add(new File([text], "dropped.txt"));
      else data.setData("text", text);
      const event = new Event(type, { bubbles: true, cancelable: true });
      document.body.dispatchEvent(
        Object.assign(event, { dataTransfer: data, clipboardData: data }),
      );
    },
    [type, text],
  );
}

for (const [game, title, clicks, other] of [
  ["caro:9,11", "Caro · 9×11", ["e5", "k9"], ["a1"]],
  ["neutron", "Neutron", ["b1", "b4", "c2", "a5", "a2"], ["e3", "e5", "e4"]],
]) {
  test(`a saved game of ${game} opens on its board, with its markup as text`, async (t) => {
    const { tab } = await openForTwo(t, game);
    await tab.click(...clicks);
    await tab.press("Undo");
    await tab.click(...other);
    await tab.page.getByLabel("Comment").fill(COMMENT);
    await tab.page.locator("#name-x").fill(NAME);
    const [moves, saved] = [await tab.moves(), await tab.save()];

    const { tab: elsewhere } = await openBoard(t, ["--game", "tictactoe"]);
    await elsewhere.open("game.sgf", saved);
    await elsewhere.shows("game-title", title);
    assert.deepEqual(await elsewhere.moves(), moves);
    assert.equal(await elsewhere.page.locator("#name-x").inputValue(), NAME);
    await elsewhere.page.locator("#moves .commented").click();
    await elsewhere.settled();
    assert.equal(await elsewhere.page.getByLabel("Comment").inputValue(), COMMENT);
    assert.equal(await elsewhere.save(), saved);
    await elsewhere.press("My games");
    await elsewhere.shows("kept", NAME);
    assert.equal(await elsewhere.page.locator("img[src=x], body script").count(), 0);
  });
}

test("moves tried after a game's end are saved as no part of it", async (t) => {
  const { tab } = await openBoard(t);
  await handOver(tab, "paste", "(;GM[4]SZ[15]RU[standard]RE[W+R];B[hh];W[hg])");
  await tab.shows("game-title", "Standard");
  await tab.click("a1", "a2");
  const saved = await tab.save();
  await handOver(tab, "paste", "h7");
  await tab.shows("notice", "names no rule, so it is read as Standard");
  await handOver(tab, "drop", saved);
  await tab.shows("moves", "a2");
  assert.deepEqual(await tab.mainLine(), ["h8", "h9"]);
  assert.deepEqual(await tab.moves(), ["h8", "h9", "a1", "a2"]);
});

test("a file of several games is listed, whether dropped or named on the command line", async (t) => {
  const file = path.join(temporaryFolder(), "games.sgf");
  writeFileSync(file, TWO_GAMES);
  const { tab } = await openBoard(t, [file]);
  await tab.shows("status", "Ann to move");
  await handOver(tab, "drop", TWO_GAMES.replace("Cy", "Eve"));
  await tab.page.getByRole("button", { name: "Eve – Di" }).click();
  await tab.shows("game-title", "9×9");
  await tab.press("Back to games.sgf");
  await tab.shows("games", "Cy – Di");
});

test("what is no game is refused by its cause, and a damaged game is shown up to its fault", async (t) => {
  const { tab } = await openForTwo(t, "gomoku");
  await tab.click("h8");
  await tab.open("list.txt", "eggs, milk");
  await tab.shows("open-error", /list.txt holds no game: line 1/);
  assert.deepEqual(await tab.moves(), ["h8"]);
  await tab.page.getByLabel("Text of a game").fill("(;GM[4]SZ[15];B[aa]\n;W[aa])");
  await tab.press("Open the text");
  await tab.shows("notice", /line 2.*a15 is occupied/);
  assert.deepEqual(await tab.moves(), ["a15"]);
});
