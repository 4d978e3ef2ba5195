/** What the games are called. */

/** @import { Line, Position } from "./types.js" */

/** @typedef {{label: string, usual: number, min: number, max: number, step?: number}} Dimension */
/** @typedef {{name: string, title: string, pitch: string, dimensions: Dimension[]}} Choice */

/** @param {Omit<Dimension, "label">} range */
const sides = (range) => ["Rows", "Columns"].map((label) => ({ label, ...range }));

/**
 * The new-game dialog's list. A name without dimensions is a game's whole name.
 * @type {Choice[]}
 */
export const CHOICES = [
  {
    name: "neutreeko",
    title: "Neutreeko",
    pitch: "Slide your three pieces into a row.",
    dimensions: sides({ usual: 5, min: 5, max: 8 }),
  },
  {
    name: "neutron",
    title: "Neutron",
    pitch: "Bring the shared piece to your home rank.",
    dimensions: sides({ usual: 5, min: 5, max: 7, step: 2 }),
  },
  {
    name: "mnk:15,15,5",
    title: "Gomoku",
    pitch: "Five in a row on a 15×15 board.",
    dimensions: [],
  },
  {
    name: "mnk:3,3,3",
    title: "Tic-tac-toe",
    pitch: "Three in a row on a 3×3 board.",
    dimensions: [],
  },
  {
    name: "mnk",
    title: "m,n,k-game",
    pitch: "Any number in a row, on a board of any size.",
    dimensions: [
      ...sides({ usual: 7, min: 1, max: 128 }),
      { label: "In a row", usual: 4, min: 1, max: 32 },
    ],
  },
];

/** @param {Position} position */
export function choiceOf({ game, family }) {
  const named = (/** @type {string} */ name) => CHOICES.find((choice) => choice.name === name);
  return named(game) ?? named(family);
}

/** @param {Position} position */
export function gameTitle(position) {
  const { rows, columns, line_length, family } = position;
  const goal = line_length ? `, ${line_length} in a row` : "";
  return `${choiceOf(position)?.title ?? family} · ${rows}×${columns}${goal}`;
}

/** @param {Position} position */
export function rulesText(position) {
  const { summary, line_length } = position;
  const homes =
    position.family === "neutron" ? " Your home rank is the one that you start on." : "";
  return summary.replace(/\bK\b/, `${line_length}`) + homes;
}

/**
 * @param {string} game
 * @returns {Line}
 */
export const newLine = (game) => ({ game, fen: null, moves: [], ply: 0 });

/**
 * The moves up to the board's position, as a line of a position file.
 * @param {Line} line
 */
export function lineText({ fen, moves, ply }) {
  const played = moves.slice(0, ply).join(" ");
  if (!fen) return played || "startpos";
  return played ? `${fen} moves ${played}` : fen;
}
