import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { openBoard, program, temporaryFolder } from "./harness.js";

const HEADER = '{"type":"header","format":1}';

const record = (fields) =>
  JSON.stringify({
    ...{ type: "game", id: "1", game: "mnk:3,3,3", round: 1, fen: "3/3/3 x", moves: ["b2", "a1"] },
    ...{ p1: "A", p2: "B", result: "p2win", termination: "adjudication", ...fields },
  });

function matchFile(...lines) {
  const file = path.join(temporaryFolder(), "match.jsonl");
  writeFileSync(file, [HEADER, ...lines, ""].join("\n"));
  return file;
}

test("a referee's match is replayed, with a graph of both engines' scores", async (t) => {
  const file = path.join(temporaryFolder(), "match.jsonl");
  const match = "--game mnk:7,7,5 --engine name=A --engine name=B --each depth=2 --rounds 1";
  execFileSync(program("plyline-referee"), ["match", ...match.split(" "), "--out", file]);
  const { tab } = await openBoard(t, [file]);
  await tab.shows("status", "A to move");
  assert.equal(await tab.page.locator("#games li").count(), 2);
  await tab.page.getByRole("button", { name: "B – A" }).click();
  await tab.shows("legend", "B (Black)");
  for (const side of ["x", "o"]) {
    assert.ok((await tab.page.locator(`#graph .series-${side} circle`).count()) >= 3);
  }
  await tab.press("Forward");
  assert.deepEqual(await tab.squares("Black"), (await tab.moves()).slice(0, 1));
  await tab.press("Last position");
  await tab.shows("status", /wins: five in a row|Draw: full board/);
});

test("a damaged match file still shows its whole games, with names as text", async (t) => {
  const game = (moves) => record({ id: `${moves}`, moves, p1: "<img src=x>", reason: "<b>" });
  const file = matchFile(game(["b2"]), "{oops", game(["a1", "a1"]));
  const { tab } = await openBoard(t, ["--game", "tictactoe", file]);
  await tab.shows("notice", "line 3");
  await tab.press("Play");
  await tab.select("O's player", "Person");
  await tab.click("c3");
  await tab.press("Replay");
  await tab.shows("notice", "line 3");
  await tab.page.getByRole("button", { name: "<img src=x> – B" }).last().click();
  await tab.shows("notice", "a1 is occupied");
  assert.equal(await tab.page.locator("main img").count(), 0);
  await tab.press("Play");
  assert.deepEqual(await tab.moves(), ["c3"]);
});

test("a running match is followed and filtered, and a forfeit shows its stderr", async (t) => {
  const file = matchFile(record({}), record({ p1: "B", p2: "C" }));
  const { tab } = await openBoard(t, [file]);
  await tab.shows("status", "A to move");
  await tab.page.getByLabel("Follow").check();
  const crash = { p1: "C", p2: "A", termination: "abandoned", stderr: ["out of <b>cheese</b>"] };
  appendFileSync(file, `${record(crash)}\n`);
  await tab.shows("stderr", "out of <b>cheese</b>");
  await tab.shows("page-range", "3 games");
  await tab.select("Filter by player", "B");
  await tab.shows("page-range", "2 games");
  await tab.select("Filter by result", "Lost");
  await tab.shows("page-range", "1 game");
  await tab.shows("games", "B – C");
});

test("a move tried in a replayed game is a variation, and is there on coming back", async (t) => {
  const { tab } = await openBoard(t, [matchFile(record({}), record({ p1: "C" }))]);
  await tab.shows("status", "A to move");
  await tab.press("Last position");
  await tab.click("c3");
  await tab.press("Main line");
  await tab.shows("status", "O wins: adjudication");
  await tab.page.getByRole("button", { name: "C – B" }).click();
  await tab.shows("status", "C to move");
  await tab.reload();
  await tab.page.getByRole("button", { name: "A – B" }).click();
  await tab.shows("moves", "c3");
  assert.deepEqual(await tab.mainLine(), ["b2", "a1"]);
});
