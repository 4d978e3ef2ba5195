/** A seeded walk over the controls. Every move that has stood on the board must stay in its game. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { keptLines, openBoard, scriptEngine } from "./harness.js";

const STEPS = Number(process.env.WALK_STEPS ?? 120);
const SEEDS = (process.env.WALK_SEEDS ?? "1 2").split(" ").map(Number);

const BUTTONS = [
  ...["undo", "undo", "undo", "redo", "first", "last", "flip", "hint", "main-line", "promote"],
  ...["to-play", "to-play", "to-analyse", "to-review", "to-replay", "to-setup", "play-here"],
  ...["proceed", "proceed", "retry", "next-mistake", "previous-mistake", "setup-analyse"],
];

/** Park and Miller's generator. */
function generator(seed) {
  let state = seed * 7919;
  return (count) => {
    state = (state * 48271) % 2147483647;
    return state % count;
  };
}

/** Runs in the page: notes each line that stands on the board, engines' moves included. */
function watchLines() {
  const { setItem } = Storage.prototype;
  Storage.prototype.setItem = function (key, value) {
    setItem.call(this, key, value);
    const { id, moves } = JSON.parse(value) ?? {};
    if (!moves) return;
    const seen = JSON.parse(sessionStorage.seen ?? "[]");
    setItem.call(sessionStorage, "seen", JSON.stringify([...seen, [id, moves.join(" ")]]));
  };
}

/** Runs in the page: deletes from the board's move on, and forgets exactly the lines through it. */
function deleteMove() {
  const button = document.getElementById("delete");
  if (!button.checkVisibility() || button.ariaDisabled === "true") return;
  const mode = JSON.parse(sessionStorage["plyline.1.mode"]);
  const { id, moves, ply } = JSON.parse(sessionStorage[`plyline.1.${mode}`]);
  const [doomed, left] = [ply, ply - 1].map((plies) => moves.slice(0, plies).join(" "));
  const seen = JSON.parse(sessionStorage.seen);
  const cut = ([game, line]) => [game, game === id && line.startsWith(doomed) ? left : line];
  sessionStorage.seen = JSON.stringify(seen.map(cut));
  button.click();
}

/** Runs in the page. Controls are pressed there, since an engine may change them at any time. */
function pressOneOf([selector, number]) {
  const all = [...document.querySelectorAll(selector)].filter((part) => part.checkVisibility());
  all[number % all.length]?.click();
}

for (const seed of SEEDS) {
  test(`no move is lost on a random walk with seed ${seed}`, async (t) => {
    const engine = scriptEngine("M", "minimax-engine.js");
    const { tab, store } = await openBoard(t, ["--game", "tictactoe", ...engine]);
    const { page } = tab;
    const below = generator(seed);
    const pressAny = (selector) => page.evaluate(pressOneOf, [selector, below(1000)]);
    const reopen = async () => {
      await tab.press("My games");
      await page.locator("#shelf[aria-busy=false]").waitFor();
      await pressAny("#kept .kept");
      await page.locator("#shelf[aria-busy=false]").waitFor({ state: "attached" });
      await pressAny("#shelf-close");
    };
    const actions = [
      [16, () => pressAny("#cells .open")],
      [16, () => pressAny(`#${BUTTONS[below(BUTTONS.length)]}`)],
      [4, () => pressAny("#moves button")],
      [1, () => pressAny("#lines button, #remark button")],
      [1, () => page.evaluate(deleteMove)],
      [1, () => tab.reload()],
      [1, reopen],
      [1, () => tab.newGame("Tic-tac-toe", { "You play": ["xo", "x", "o", "analyse"][below(4)] })],
    ].flatMap(([weight, action]) => Array(weight).fill(action));

    await page.addInitScript(watchLines);
    await tab.reload();
    await tab.newGame("Tic-tac-toe", { "You play": "xo" });
    for (let step = 0; step < STEPS; step++) {
      await actions[below(actions.length)]();
      // Now and then the next control is pressed before the server has answered.
      if (below(4) > 0) await tab.settled();
    }

    const seen = await page.evaluate(() => JSON.parse(sessionStorage.seen));
    await tab.press("My games");
    await page.locator("#shelf[aria-busy=false]").waitFor();
    const kept = keptLines(store);
    const played = seen.filter(([, line]) => line);
    assert.ok(new Set(played.map(String)).size >= 8, "the walk plays too little");
    assert.deepEqual(
      played.filter(([id, line]) => !kept.get(id)?.includes(line)),
      [],
    );
  });
}
