/** How a game's board and pieces look, and what its pieces are called. */

/** @import { Piece } from "./notation.js" */
/** @typedef {{game: string, rows: number, columns: number}} Look */

/** @param {{game: string}} look */
export const isSliding = ({ game }) => /^neutr(eeko|on)\b/.test(game);

/** @param {Look} look */
export const hasHomeRanks = ({ game }) => /^neutron\b/.test(game);

/** @param {Look} look */
export const usesMarks = ({ game }) => game === "mnk:3,3,3";

/**
 * Stones stand on the crossings of a larger board, as in Gomoku.
 * @param {Look} look
 */
export const usesCrossings = (look) => !isSliding(look) && Math.min(look.rows, look.columns) >= 9;

/**
 * @param {Look} look
 * @param {Piece} piece
 */
export function pieceName(look, piece) {
  return usesMarks(look) ? piece.toUpperCase() : { x: "Black", o: "White", n: "neutron" }[piece];
}

/**
 * @param {Look} look
 * @param {Piece} piece
 */
export const sprite = (look, piece) => `#${usesMarks(look) ? "mark" : "stone"}-${piece}`;
