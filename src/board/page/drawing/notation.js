/** Squares, moves and scores as text. Which moves are legal is for the server to say. */

/** @typedef {"x" | "o"} Side */
/** @typedef {Side | "n"} Piece */
/** @typedef {{cp?: number, mate?: number, proven?: boolean}} Score For the side to move. */
/** @typedef {"best" | "good" | "inaccuracy" | "mistake" | "blunder"} Grade */

/** The longest side of any board. */
const LONGEST_SIDE = 128;

/** @type {Record<string, string | undefined>} */
export const GRADE_SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

/** @type {Record<string, string | undefined>} */
export const POINTS = { p1win: "1–0", p2win: "0–1", draw: "½–½" };

/** @param {number} file */
export function fileName(file) {
  const letter = (/** @type {number} */ index) => String.fromCharCode(97 + index);
  return (file < 26 ? "" : letter(Math.floor(file / 26) - 1)) + letter(file % 26);
}

/**
 * @param {number} file
 * @param {number} rank
 */
export const squareName = (file, rank) => `${fileName(file)}${rank + 1}`;

/**
 * A square's file and rank, counted from 0.
 * @param {string} square
 */
export function coordinates(square) {
  const letters = square.replace(/\d+/, "");
  const file = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 96, 0);
  return { file: file - 1, rank: Number(square.slice(letters.length)) - 1 };
}

/**
 * The squares of a move in the order that they are chosen: one for a stone, two for each slide.
 * @param {string | undefined} move
 * @returns {string[]}
 */
export const squaresOf = (move) => move?.match(/[a-z]+\d+/g) ?? [];

/**
 * The whole slides among a move's squares.
 * @param {string[]} squares
 * @returns {[string, string][]}
 */
export const slidesOf = (squares) =>
  squares.flatMap((to, index) => (index % 2 ? [[squares[index - 1], to]] : []));

/**
 * Reads a FEN, without judging it.
 * @param {string} fen
 */
export function readFen(fen) {
  const [placement, side] = fen.split(" ");
  const gap = (/** @type {string} */ run) => ".".repeat(Math.min(Number(run), LONGEST_SIDE));
  const ranks = placement.split("/", LONGEST_SIDE).reverse();
  const cells = ranks.map((rank) => [...rank.replace(/\d+/g, gap).slice(0, LONGEST_SIDE)]);
  /** @type {Map<string, Piece>} */
  const pieces = new Map();
  for (const [rank, row] of cells.entries()) {
    for (const [file, cell] of row.entries()) {
      if (cell === "x" || cell === "o" || cell === "n") pieces.set(squareName(file, rank), cell);
    }
  }
  /** @type {Side} */
  const mover = side === "o" ? "o" : "x";
  return { rows: cells.length, columns: cells[0].length, pieces, mover };
}

/**
 * Makes a whole move, or the start of one, without judging it.
 * @param {Map<string, Piece>} pieces
 * @param {string[]} squares
 * @param {Side} [mover] Whose stone a lone square gets, if any.
 */
export function shift(pieces, squares, mover) {
  if (mover && squares.length === 1) pieces.set(squares[0], mover);
  for (const [from, to] of slidesOf(squares)) {
    const piece = pieces.get(from);
    pieces.delete(from);
    if (piece) pieces.set(to, piece);
  }
}

/**
 * @param {Side} side
 * @returns {Side}
 */
export const opponent = (side) => (side === "x" ? "o" : "x");

/**
 * Who moves after `ply` moves of the game that `position` belongs to.
 * @param {{first_mover: Side}} position
 * @param {number} ply
 */
export const moverAt = ({ first_mover }, ply) => (ply % 2 ? opponent(first_mover) : first_mover);

/**
 * What a score proves for the side to move, if anything.
 * @param {Score | null | undefined} score
 */
export function verdict(score) {
  if (score?.mate !== undefined) return score.mate > 0 ? "win" : "loss";
  return score?.proven ? "draw" : null;
}

/**
 * The moves that the winner of a proven score needs at most.
 * @param {Score} score
 */
export const movesToWin = ({ mate = 0 }) => Math.ceil(Math.abs(mate) / 2);

/**
 * A number that sorts scores from worst to best.
 * @param {Score} score
 */
export function merit({ cp = 0, mate }) {
  return mate === undefined ? cp : (mate > 0 ? 1e10 : -1e10) - mate;
}

/** @param {number} rate From 0 to 1. */
export const percent = (rate) => `${Math.round(100 * rate)}%`;

/** @param {Score | null | undefined} score */
export function scoreText(score) {
  if (!score) return "?";
  const proven = verdict(score);
  if (proven === "draw") return "draw";
  if (proven) return `${proven === "win" ? "wins" : "loses"} in ${movesToWin(score)}`;
  const cp = score.cp ?? 0;
  return `${cp < 0 ? "−" : "+"}${(Math.abs(cp) / 100).toFixed(2)}`;
}
