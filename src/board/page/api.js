/** Calls to the server, which knows the rules, runs the engines and keeps the games. */

/** @import { Evaluation, GameList, Grading, KeptGame, Line, Position } from "./types.js" */
/** @import { Progress, RecordedGame, Settings, Strength, Study } from "./types.js" */

const UNREACHABLE = "The board's server does not answer. Is plyline-board still running?";

/** @returns {never} */
function unreachable() {
  throw new Error(UNREACHABLE);
}

/**
 * @param {string} route
 * @param {object} body A file, or anything else as JSON.
 * @param {AbortSignal | null} signal
 */
async function post(route, body, signal = null) {
  const json = { headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const request = { method: "POST", signal, ...(body instanceof Blob ? { body } : json) };
  const response = await fetch(`api/${route}`, request).catch(unreachable);
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/**
 * @param {string} route
 * @param {object} body
 */
const call = async (route, body) => (await post(route, body)).json().catch(unreachable);

/** @param {Line} line */
const standing = ({ game, fen, moves, ply }) => ({ game, fen, moves: moves.slice(0, ply) });

/** @returns {Promise<Settings>} */
export const settings = () => call("settings", {});

/**
 * @param {Line} line
 * @returns {Promise<Position>}
 */
export const position = (line) => call("position", standing(line));

/**
 * Reads a pasted FEN or move list.
 * @param {string} game
 * @param {string} text
 * @returns {Promise<Line>}
 */
export async function parse(game, text) {
  const line = await call("parse", { game, text });
  return { ...line, ply: line.moves.length };
}

/**
 * Sends a file of games.
 * @param {File} file
 * @param {string} game What it is taken for, if it does not say.
 * @returns {Promise<string>} The key to ask for it by.
 */
export async function open(file, game) {
  return (await call(`open/${game}/${encodeURIComponent(file.name)}`, file)).file;
}

/**
 * @param {string | null} file A key from `open`, or null for the command line's file.
 * @param {{first: number, count: number, player?: string, result?: string}} query
 * @returns {Promise<GameList>}
 */
export const games = (file, query) => call("games", { file, ...query });

/**
 * @param {string | null} file
 * @param {number} index
 * @returns {Promise<RecordedGame>}
 */
export const game = (file, index) => call("game", { file, index });

/** @param {Study} study */
export const sgf = async (study) => (await post("sgf", study)).text();

/**
 * @param {Line} line
 * @param {(Evaluation | undefined)[]} evaluations One for each position of the line.
 * @returns {Promise<Grading>}
 */
export const grade = (line, evaluations) =>
  call("grade", { position: standing(line), evaluations });

/**
 * @param {Study} study
 * @returns {Promise<{revision: number} | {newer: Study}>}
 */
export const keep = (study) => call("kept/put", study);

/**
 * @param {string} id
 * @returns {Promise<Study | null>}
 */
export const keptGame = (id) => call("kept/get", { id });

/** @param {string} id */
export const deleteGame = (id) => call("kept/delete", { id });

/**
 * @param {number} first
 * @param {number} count
 * @returns {Promise<{folder: string, total: number, games: KeptGame[], warnings: string[]}>}
 */
export const keptGames = (first, count) => call("kept/list", { first, count });

/**
 * Searches until the engine gives its move. Aborting the signal stops the engine.
 * @param {Line} line
 * @param {{engine: number, strength: Strength, lines?: number, among?: string[], swap2?: boolean}}
 *   order
 * @param {AbortSignal} signal
 * @param {(progress: Progress) => void} [report]
 * @returns {Promise<string>}
 */
export async function search(line, order, signal, report) {
  const response = await post("search", { position: standing(line), ...order }, signal);
  const reader = (response.body ?? unreachable()).pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (;;) {
    const chunk = await reader.read().catch(unreachable);
    if (chunk.done) unreachable();
    const records = (unread + chunk.value).split("\n");
    unread = records.pop() ?? "";
    for (const { error, bestmove, progress } of records.map((record) => JSON.parse(record))) {
      signal.throwIfAborted();
      if (error) throw new Error(error);
      if (bestmove) return bestmove;
      report?.(progress);
    }
  }
}
