/** The shapes that the server sends and the modules share. */

/** @typedef {import("./drawing/notation.js").Side} Side */
/** @typedef {import("./drawing/notation.js").Piece} Piece */
/** @typedef {import("./drawing/notation.js").Score} Score */
/** @typedef {import("./drawing/notation.js").Grade} Grade */
/** @typedef {"p1win" | "p2win" | "draw"} Result */

/**
 * A line of moves, and how far into it the board stands.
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
 * @property {string} title
 * @property {string} choice The name of its entry among the settings' games.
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
 * @property {Record<string, string | undefined>} fouls The foul that each forbidden point is.
 * @property {boolean} takes_swap2
 * @property {{winner: Side | null, reason: string, squares: string[]} | null} ending
 */

/**
 * @typedef {object} Settings
 * @property {string} game
 * @property {string[]} engines
 * @property {string | null} match_file The command line's file, of any format.
 * @property {Choice[]} games
 * @property {number} largest_file
 */

/**
 * A game on offer.
 * @typedef {object} Choice
 * @property {string} name
 * @property {string} title
 * @property {{label: string, usual: number, min: number, max: number, step: number}[]} dimensions
 */

/**
 * A game with its variations, as it is sent and kept. `study.rs` describes the fields.
 * @typedef {object} Study
 * @property {string} id
 * @property {number} revision
 * @property {string} game
 * @property {string | null} fen
 * @property {Details} details
 * @property {{parent?: number, move?: string, comment?: string, grade?: Grade,
 *   evaluation?: Evaluation}[]} nodes
 * @property {number} end
 * @property {Seating | null} play
 */

/**
 * @typedef {Record<"id" | "event" | "round" | "date" | "manner" | "remark", string>
 *   & {players: string[], result: Result | null}} Details
 */

/**
 * @typedef {object} Player
 * @property {number | null} engine Its place in the server's list, or null for a person.
 * @property {string} strength A level, or the kind of a limit.
 * @property {number} amount The size of a limit.
 */

/** @typedef {Record<Side, Player>} Seats */

/**
 * Who plays a game. Under Swap2 the opener sits at `x` until the colours are chosen.
 * @typedef {object} Seating
 * @property {Seats} seats
 * @property {Line} [variation] Where play went on, if that is off the main line.
 * @property {{stage: "open" | "adding" | "settled", opener: Side} | null} swap2
 */

/** @typedef {{score: Score | null, pv: string[], ms: number}} Evaluation */

/**
 * A move set beside the best one, for its mover.
 * @typedef {{score: Score, win_rate: number, best_score: Score, best_win_rate: number,
 *   grade: Grade}} Verdict
 */

/**
 * @typedef {object} Grading
 * @property {(Verdict | null)[]} moves
 * @property {Record<"moves" | "inaccuracies" | "mistakes" | "blunders" | "mean_loss", number>[]}
 *   summaries
 * @property {number | null} turning_point
 */

/**
 * @typedef {object} KeptGame
 * @property {string} id
 * @property {string} game
 * @property {string} title
 * @property {string[]} players
 * @property {Result | null} result
 * @property {string} fen
 * @property {number} plies
 * @property {boolean} has_variations
 * @property {number} changed
 */

/** @typedef {{level: string} | {movetime: number} | {depth: number} | {nodes: number}} Strength */

/**
 * One of a search's best lines.
 * @typedef {object} Variation
 * @property {Score | null} score
 * @property {string[]} pv
 */

/**
 * @typedef {object} Progress
 * @property {Variation[]} lines
 * @property {number | null} depth
 * @property {number | null} nodes
 * @property {number | null} win_rate Of the best line.
 */

/**
 * @typedef {object} GameSummary
 * @property {string} game
 * @property {number | null} round
 * @property {string} p1
 * @property {string} p2
 * @property {Result | null} result
 * @property {string} reason
 * @property {boolean} is_forfeit
 */

/** @typedef {{score?: Score, depth?: number, time_ms?: number} | null} MoveInfo */

/**
 * @typedef {GameSummary & {moves: string[], study: Study, info: MoveInfo[],
 *   win_rates: (number | null)[], stderr: string[], warning: string | null,
 *   is_rule_assumed: boolean}} RecordedGame
 */

/**
 * @typedef {object} GameList
 * @property {number} total
 * @property {(GameSummary & {index: number})[]} games
 * @property {string | null} warning
 * @property {number} unfiltered
 * @property {string[]} players
 * @property {boolean} is_match
 */

export {};
