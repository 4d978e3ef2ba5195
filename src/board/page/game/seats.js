/** Who plays each side, and how strongly. */

import { recall, remember } from "../storage.js";

/** @import { Player, Seats, Side, Strength } from "../types.js" */

/** @type {Side[]} */
export const SIDES = ["x", "o"];

/** @type {Record<string, string>} */
export const LEVELS = { easy: "Easy", medium: "Medium", hard: "Hard", full: "Full strength" };

/** @type {Record<string, {label: string, value: number, min: number, max: number, step: string}>} */
export const LIMITS = {
  seconds: { label: "Seconds", value: 3, min: 0.01, max: 3600, step: "any" },
  depth: { label: "Depth", value: 4, min: 1, max: 100, step: "1" },
  nodes: { label: "Nodes", value: 10000, min: 1, max: 1e10, step: "1" },
};

/**
 * Those that this tab last chose.
 * @returns {Seats}
 */
export const usualSeats = () =>
  recall("players", {
    x: { engine: null, strength: "medium", amount: 1 },
    o: { engine: 0, strength: "medium", amount: 1 },
  });

/** @param {Seats} seats */
export const rememberSeats = (seats) => remember("players", seats);

/**
 * @param {Seats} seats
 * @returns {Seats}
 */
export const swapped = ({ x, o }) => ({ x: o, o: x });

/** @param {Seats} seats */
export const peopleIn = (seats) => SIDES.filter((side) => seats[side].engine === null);

/**
 * @param {Player} player
 * @returns {Strength}
 */
export function strengthOf({ strength, amount }) {
  if (strength === "seconds") return { movetime: Math.round(amount * 1000) };
  if (strength === "depth") return { depth: amount };
  return strength === "nodes" ? { nodes: amount } : { level: strength };
}

/**
 * A player's name in a game's record.
 * @param {Player} player
 * @param {string[]} engines
 */
export function nameOf({ engine, strength, amount }, engines) {
  if (engine === null) return "Person";
  return `${engines[engine]} (${strength}${strength in LIMITS ? ` ${amount}` : ""})`;
}
