/** Lists the games of a report and replays them. Text from a record is only ever set as text. */

import { drawDiagram } from "../../../board/page/drawing/diagram.js";
import { byId, clamp, find, html, markCurrent } from "../../../board/page/drawing/dom.js";
import { POINTS, scoreText } from "../../../board/page/drawing/notation.js";

/**
 * @typedef {{cp?: number, mate?: number, proven?: boolean}} RecordedScore
 * @typedef {{time_ms: number, score?: RecordedScore, depth?: number, nodes?: number}} Info
 * @typedef {{cpu_ms?: number | null, peak_kib?: number | null}} Usage
 * @typedef {{game: string, round: number, p1: string, p2: string, fen: string, moves: string[],
 *   opening_plies: number, result: "p1win" | "p2win" | "draw", termination: string,
 *   reason: string, info: (Info | null)[], stderr?: string[], opener?: string,
 *   usage?: {p1: Usage, p2: Usage}}} Game
 */

const MOST_LISTED = 300;
/** Ranks of pieces and of short runs of empty cells. A file may hold anything. */
const DRAWABLE_FEN = /^(?!.*\d{4})[xon\d]+(\/[xon\d]+){0,127} [xo]/;

/** @type {Game[]} */
const games = JSON.parse(byId("games").textContent ?? "[]");
const filterBox = find("filter", HTMLInputElement);
const slider = find("ply", HTMLInputElement);
let shown = games[0];

/** @param {Game} game @param {number} plies */
function describeMove(game, plies) {
  if (plies === 0) return "The starting position";
  const { score, depth, nodes, time_ms } = game.info[plies - 1] ?? {};
  const facts = [
    plies <= game.opening_plies && "opening",
    score && scoreText(score),
    depth !== undefined && `depth ${depth}`,
    nodes !== undefined && `${nodes} nodes`,
    time_ms !== undefined && `${time_ms} ms`,
  ];
  return [`Ply ${plies}: ${game.moves[plies - 1]}`, ...facts.filter(Boolean)].join(" · ");
}

/** @param {string} name @param {Usage} [usage] */
function describeUsage(name, { cpu_ms, peak_kib } = {}) {
  const facts = [
    typeof cpu_ms === "number" && `${cpu_ms} ms of CPU`,
    typeof peak_kib === "number" && `${(peak_kib / 1024).toFixed(1)} MiB`,
  ].filter(Boolean);
  return facts.length ? `${name} used ${facts.join(" and ")}` : "";
}

/** @param {number} wanted */
function showPly(wanted) {
  const plies = clamp(wanted, 0, shown.moves.length);
  slider.valueAsNumber = plies;
  byId("note").textContent = describeMove(shown, plies);
  markCurrent(byId("moves"), plies - 1);
  // Nothing says how the moves of a generic game change its board.
  if (shown.game === "generic" || !DRAWABLE_FEN.test(shown.fen)) {
    byId("board").replaceChildren();
    return;
  }
  const diagram = drawDiagram({ ...shown, moves: shown.moves.slice(0, plies) });
  diagram.ariaLabel = "The position";
  byId("board").replaceChildren(diagram);
}

/** @param {Game} game */
function showGame(game) {
  shown = game;
  byId("players").textContent = `${game.p1} (black) – ${game.p2} (white)  ${POINTS[game.result]}`;
  const facts = [
    `${game.termination}: ${game.reason}`,
    game.opener && `${game.opener} opened under Swap2`,
    describeUsage(game.p1, game.usage?.p1),
    describeUsage(game.p2, game.usage?.p2),
  ];
  byId("reason").textContent = facts.filter(Boolean).join(" · ");
  byId("stderr").textContent = (game.stderr ?? []).join("\n");
  slider.max = `${game.moves.length}`;
  const buttons = game.moves.map((move, index) => {
    const button = html("button", {}, move);
    button.addEventListener("click", () => showPly(index + 1));
    return button;
  });
  byId("moves").replaceChildren(...buttons);
  showPly(game.moves.length);
}

/** @param {Game} game @param {number} index */
function listEntry(game, index) {
  const button = html(
    "button",
    {},
    html("span", {}, `${game.p1} – ${game.p2}`),
    html("span", {}, POINTS[game.result] ?? ""),
    html("span", { class: "faint" }, `round ${game.round}, ${game.game}`),
    html("span", { class: "faint" }, game.termination),
  );
  button.addEventListener("click", () => {
    markCurrent(byId("list"), index);
    showGame(game);
    byId("viewer").scrollIntoView({ block: "nearest" });
  });
  return button;
}

/** As it would be typed. @param {string} text */
const plainly = (text) => text.toLowerCase().replaceAll("–", "-").replaceAll("½", "1/2");

/** @param {string} text */
const literally = (text) => text.replace(/\W/g, "\\$&");

/** @param {Game} game */
const namesIn = ({ p1, p2, game }) => [p1, p2, game].map(plainly);

const allNames = new Set(games.flatMap(namesIn).filter(Boolean));
const longestFirst = [...allNames].sort((a, b) => b.length - a.length);
const phrases = [...longestFirst.map(literally), "round\\s*\\d+,?"];
/** A name may hold spaces, and so does "round 1". */
const FILTER_WORD = new RegExp(`(${phrases.join("|")})(?!\\S)|\\S+`, "g");

/**
 * A whole name finds only itself, so "caro" is not in "caro6". Any other word may be part of
 * something, but a number is found only whole.
 * @param {string} word
 * @returns {(game: Game) => boolean}
 */
function testOf(word) {
  if (allNames.has(word)) return (game) => namesIn(game).includes(word);
  const round = word.match(/^round\s*(\d+),?$/);
  if (round) return (game) => game.round === Number(round[1]);
  const [before, after] = [/^\d/.test(word) ? "(?<!\\d)" : "", /\d$/.test(word) ? "(?!\\d)" : ""];
  const pattern = new RegExp(before + literally(word) + after);
  return ({ round, p1, p2, game, result, termination, reason }) => {
    const ending = `${result} ${POINTS[result]} ${termination} ${reason}`;
    return pattern.test(plainly(`round ${round} ${p1} - ${p2} ${game} ${ending}`));
  };
}

function listGames() {
  const tests = (plainly(filterBox.value).match(FILTER_WORD) ?? []).map(testOf);
  const found = games.filter((game) => tests.every((test) => test(game)));
  const listed = found.slice(0, MOST_LISTED);
  byId("list").replaceChildren(...listed.map(listEntry));
  byId("count").textContent = `Listing ${listed.length} of ${found.length}.`;
  markCurrent(byId("list"), listed.indexOf(shown));
}

/** @param {number} plies */
const stepBy = (plies) => showPly(slider.valueAsNumber + plies);

byId("viewer").hidden = !shown;
if (shown) {
  filterBox.addEventListener("input", listGames);
  slider.addEventListener("input", () => stepBy(0));
  byId("back").addEventListener("click", () => stepBy(-1));
  byId("forward").addEventListener("click", () => stepBy(1));
  document.addEventListener("keydown", ({ key, target }) => {
    const plies = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (plies && !(target instanceof HTMLInputElement)) stepBy(plies);
  });
  listGames();
  showGame(shown);
}
