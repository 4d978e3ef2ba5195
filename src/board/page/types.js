/** The shapes that the server sends and the modules share. */

/** @typedef {import("./drawing/notation.js").Side} Side */
/** @typedef {import("./drawing/notation.js").Piece} Piece */
/** @typedef {import("./drawing/notation.js").Score} Score */

/**
 * A game, and how far into it the board stands.
 * @typedef {object} Line
 * @property {string} game
 * @property {string | null} fen The starting position, unless it is the usual one.
 * @property {string[]} moves
 * @property {number} ply
 */

/**
 * All that the rules say about a position.
 * @typedef {object} Position
 * @property {string} game
 * @property {string} family
 * @property {string} summary
 * @property {number} rows
 * @property {number} columns
 * @property {number | null} line_length K, in a game where stones are placed.
 * @property {string} fen
 * @property {Side} first_mover
 * @property {Side} mover
 * @property {Record<string, Piece>} pieces
 * @property {string[]} legal
 * @property {{winner: Side | null, reason: string, squares: string[]} | null} ending
 */

/**
 * @typedef {object} Settings
 * @property {string} game
 * @property {string[]} engines
 * @property {string | null} match_file
 */

/** @typedef {{level: string} | {movetime: number} | {depth: number} | {nodes: number}} Strength */

/**
 * One of a search's best lines.
 * @typedef {object} Variation
 * @property {Score | null} score
 * @property {string[]} pv
 */

/** @typedef {{lines: Variation[], depth: number | null, nodes: number | null}} Progress */

/**
 * @typedef {object} GameSummary
 * @property {string} game
 * @property {number} round
 * @property {string} p1
 * @property {string} p2
 * @property {"p1win" | "p2win" | "draw"} result
 * @property {string} reason
 */

/** @typedef {{score?: Score, depth?: number, time_ms?: number} | null} MoveInfo */

/**
 * @typedef {GameSummary & {fen: string, moves: string[], info: MoveInfo[], warning: string | null}}
 *   RecordedGame
 */

/** @typedef {{total: number, games: GameSummary[], warning: string | null}} GameList */

/**
 * Play, Analyse or Replay.
 * @typedef {object} Mode
 * @property {string} name
 * @property {Line} line
 * @property {(position: Position, signal: AbortSignal) => void} present Fills in the mode's part
 *   of the page. The signal aborts when the board moves on.
 * @property {(position: Position) => boolean} takesMoves
 * @property {() => void} [entering] A move has been begun on the board, or taken back.
 * @property {(side: Side) => boolean} stopsAt Whether undo and redo stop at this side's turns.
 */

export {};
