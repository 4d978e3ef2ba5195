import assert from "node:assert/strict";
import { test } from "node:test";
import { openBoard, openForTwo, scriptEngine } from "./harness.js";

test("Black's forbidden points are marked, and a foul is named before it is played", async (t) => {
  const { tab } = await openForTwo(t, "renju");
  await tab.paste("g8 a1 f8 c1 h9 e1 h10 g1");
  await tab.shows("moves", "g1");
  assert.deepEqual(await tab.squares("forbidden: double three"), ["h8"]);
  assert.equal(await tab.page.locator("#over .foul").count(), 1);
  await tab.click("h8");
  await tab.shows("notice", "h8 is forbidden to Black: double three");
  assert.equal((await tab.moves()).length, 8);
  await tab.press("Play it anyway");
  await tab.shows("status", "White wins: foul: double three");
});

async function swap2(t, side, engine) {
  const { tab } = await openBoard(t, engine);
  await tab.newGame("Standard", { "You play": side, Strength: "easy", Swap2: true });
  return tab;
}

const scripted = (...answers) => scriptEngine("S", "scripted-engine.js", ...answers);

/** Waits for a person's turn after the opening, and gives their colour and the moves made. */
async function outcome(tab) {
  await tab.shows("status", "Your move");
  const isBlack = (await tab.page.getByLabel("Black's player").inputValue()) === "";
  assert.equal(await tab.page.locator(isBlack ? "#name-x" : "#name-o").inputValue(), "Person");
  return [isBlack ? "Black" : "White", (await tab.moves()).length];
}

for (const [answers, choice, expected] of [
  [["swap"], undefined, ["White", 3]],
  [["a1"], undefined, ["Black", 4]],
  [["a1,a2"], "Take White", ["White", 5]],
  [["a1,a2", "a3"], "Take Black", ["Black", 6]],
]) {
  test(`a person opens Swap2, and the engine answers ${answers}`, async (t) => {
    const tab = await swap2(t, "x", scripted(...answers));
    await tab.click("h8", "h9", "i9");
    if (choice) await tab.press(choice);
    assert.deepEqual(await outcome(tab), expected);
  });
}

for (const [answer, choice, stones, expected] of [
  ["a3", "Take Black", [], ["Black", 4]],
  ["a3", undefined, ["a1"], ["White", 5]],
  ["swap", "Add two", ["a1", "a2"], ["White", 5]],
  ["a3", "Add two", ["a1", "a2"], ["Black", 6]],
]) {
  test(`the engine opens Swap2, and a person chooses ${choice ?? "by a stone"} before ${answer}`, async (t) => {
    const tab = await swap2(t, "o", scripted("h8,h9,i9", answer));
    await tab.shows("status", "Choose a colour");
    if (choice) await tab.press(choice);
    await tab.click(...stones);
    assert.deepEqual(await outcome(tab), expected);
  });
}

test("our engine opens Swap2 with three stones at once, and chooses as asked", async (t) => {
  const { tab } = await openBoard(t);
  let searches = 0;
  tab.page.on("request", (request) => (searches += request.url().endsWith("/search") ? 1 : 0));
  await tab.newGame("Standard", { "You play": "o", Swap2: true });
  await tab.shows("status", "Choose a colour");
  assert.deepEqual([(await tab.moves()).length, searches], [3, 1]);
  await tab.press("Add two");
  const empty = await tab.squares("empty");
  await tab.click(empty[0], empty.at(-1));
  assert.ok(["White,5", "Black,6"].includes(`${await outcome(tab)}`));
});
