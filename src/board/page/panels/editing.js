/** What a person does to a game's tree besides playing: its variations, comments and names. */

import { byId, enable, find, onClick } from "../drawing/dom.js";
import { pieceName } from "../drawing/looks.js";
import { POINTS } from "../drawing/notation.js";
import { subtree } from "../game/game.js";
import { Place } from "../game/place.js";
import { inform, rulesText } from "../messages.js";

/** @import { Shown, Table } from "../table.js" */

const KEEPING = { new: "", sending: "Kept in My games", kept: "Kept in My games" };

/** @param {Table} table */
export function connectEditing(table) {
  const comment = find("comment", HTMLTextAreaElement);
  const names = ["name-x", "name-o"].map((id) => find(id, HTMLInputElement));
  onClick("main-line", () => table.go(({ game, node }) => Place.of(game, game.forkOf(node))));
  onClick("promote", () => edit(table, promote));
  onClick("delete", () => edit(table, remove));
  comment.oninput = () => {
    if (!table.shown) return;
    table.shown.place.node.comment = comment.value;
    table.shown.place.game.changed();
  };
  for (const field of names) {
    field.oninput = () => {
      if (!table.shown) return;
      table.shown.place.game.details.players = names.map(({ value }) => value);
      table.shown.place.game.changed();
    };
  }
  table.watchers.push(({ place }) => {
    const texts = [place.node.comment, ...place.game.details.players];
    for (const [index, field] of [comment, ...names].entries()) {
      if (field.value !== texts[index]) field.value = texts[index];
    }
  });
  table.watchers.push(enableEditing, describe, ({ place: { game } }) => {
    const state = table.keeper.state(game);
    const failure = table.keeper.failure(game);
    byId("keeping").dataset.state = state;
    byId("keeping").textContent = failure || state === "failed" ? "Not kept" : KEEPING[state];
    byId("unkept").hidden = !failure;
    byId("unkept").textContent = `This game is not kept yet: ${failure}`;
  });
}

/**
 * Goes to another move that was tried in place of the last one.
 * @param {Table} table
 * @param {1 | -1} direction
 * @returns {boolean} Whether there is one.
 */
export function switchVariation(table, direction) {
  if (!table.shown) return false;
  const { game, node } = table.shown.place;
  const siblings = node.parent?.children ?? [];
  if (siblings.length < 2) return false;
  const next = siblings.at((siblings.indexOf(node) + direction) % siblings.length);
  table.go(() => Place.of(game, next));
  return true;
}

/**
 * In Replay the main line is the file's.
 * @param {Shown} shown
 */
function enableEditing({ mode, place }) {
  const { isOnMainLine, ply } = place;
  enable("main-line", !isOnMainLine);
  enable("promote", !isOnMainLine && mode.name !== "replay");
  enable("delete", ply > 0 && !(isOnMainLine && mode.name === "replay"));
}

/** @param {Shown} shown */
function describe({ place, position }) {
  const { event, round, date, result, remark } = place.game.details;
  const facts = [event, round && `round ${round}`, date, result && POINTS[result], remark];
  byId("facts").textContent = facts.filter(Boolean).join(" · ");
  byId("label-x").textContent = pieceName(position, "x");
  byId("label-o").textContent = pieceName(position, "o");
  byId("game-title").textContent = position.title;
  byId("rules").textContent = rulesText(position);
}

/**
 * Changes the game on the board, and offers to take that back.
 * @param {Table} table
 * @param {(place: Place) => string} change Says what it has done.
 */
async function edit(table, change) {
  if (!table.shown) return;
  const { mode, place } = table.shown;
  const before = place.game.study();
  const done = change(place);
  const show = () => table.show(mode, place, { still: true });
  const restore = () => {
    place.game.restore(before);
    show();
  };
  if (await show()) inform(done, ["Put back", restore]);
}

/** @param {Place} place */
function promote({ game, node }) {
  game.promote(node);
  return "This is the main line.";
}

/** @param {Place} place */
function remove({ game, node }) {
  const count = subtree(node).length;
  game.remove(node);
  return `Deleted ${count === 1 ? node.move : `${count} moves`}.`;
}
