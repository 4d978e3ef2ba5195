/**
 * Swap2. The opener places three stones. The other takes Black, takes White by playing the fourth,
 * or adds two and lets the opener choose in the same way. Until then the opener sits at `x`.
 */

import { swapped } from "./seats.js";

/** @import { Game } from "./game.js" */
/** @import { Side } from "../types.js" */

/**
 * Whose turn it is while the colours are open, and what they must do.
 * @param {Game} game
 * @param {number} ply
 * @returns {{seat: Side, task: "open" | "choose" | "add"} | undefined}
 */
export function swap2Turn(game, ply) {
  const stage = game.play?.swap2?.stage ?? "settled";
  if (stage === "settled" || ply > 5) return undefined;
  if (ply < 3) return { seat: "x", task: "open" };
  if (ply === 5) return { seat: "x", task: "choose" };
  return { seat: "o", task: ply === 4 || stage === "adding" ? "add" : "choose" };
}

/**
 * @param {Game} game
 * @param {Side} seat Who chooses.
 * @param {Side} colour
 */
export function takeColour(game, seat, colour) {
  if (!game.play) return;
  const swaps = seat !== colour;
  if (swaps) game.play.seats = swapped(game.play.seats);
  if (swaps) game.details.players.reverse();
  game.play.swap2 = { stage: "settled", opener: swaps ? "o" : "x" };
  game.changed();
}

/**
 * @param {Game} game
 * @param {"open" | "adding"} stage
 */
export function setStage(game, stage) {
  if (game.play) game.play.swap2 = { stage, opener: "x" };
  game.changed();
}

/**
 * Reads what stones say, since a choice may be made just by placing them.
 * @param {Game} game
 * @param {number} ply Where they were placed.
 * @param {number} stones
 */
export function noteStones(game, ply, stones) {
  const turn = swap2Turn(game, ply);
  if (turn?.task === "open") setStage(game, "open");
  if (turn?.task !== "choose") return;
  if (stones === 1) takeColour(game, turn.seat, "o");
  else setStage(game, "adding");
}

/**
 * What is asked of a person, in words.
 * @param {Game} game
 * @param {number} ply
 * @param {number} people How many of them play.
 */
export function swap2Task(game, ply, people) {
  const { seat, task } = swap2Turn(game, ply) ?? {};
  const who = seat === "x" ? "Opener" : "Chooser";
  if (task === "choose") return people === 1 ? "Choose a colour" : `${who}: which colour?`;
  const count = task === "open" ? `${ply + 1} of 3` : `${ply - 2} of 2`;
  return `${people === 1 ? "Swap2" : who}: place ${ply % 2 ? "white" : "black"}, stone ${count}`;
}

/**
 * The choices that need no stone, each with its label.
 * @param {Game} game
 * @param {number} ply
 */
export function swap2Choices(game, ply) {
  const { seat = "x", task } = swap2Turn(game, ply) ?? {};
  /** @type {[string, () => void][]} */
  const choices = [
    ["Take Black", () => takeColour(game, seat, "x")],
    ["Take White", () => takeColour(game, seat, "o")],
    ["Add two", () => setStage(game, "adding")],
  ];
  return task === "choose" ? choices.slice(0, ply === 3 ? 3 : 2) : [];
}
