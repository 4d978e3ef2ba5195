/** The Review card: the graph of the win rate, each player's errors, and the word on a move. */

import { drawChart } from "../drawing/chart.js";
import { byId, html, svg } from "../drawing/dom.js";
import { pieceName, sprite } from "../drawing/looks.js";
import { moverAt, percent, scoreText, verdict as proofOf } from "../drawing/notation.js";
import { SIDES } from "../game/seats.js";
import { onPress } from "./press.js";

/** @import { Grading, Position, Score, Verdict } from "../types.js" */

/**
 * @param {Grading | undefined} grading
 * @param {Position} position
 * @param {number | null} ply The position to mark.
 * @param {(ply: number) => void} goTo
 */
export function showGraph(grading, position, ply, goTo) {
  const moves = grading?.moves ?? [];
  /** @type {(rate: number | undefined, index: number) => number | null} */
  const firstPlayers = (rate, index) => {
    if (rate === undefined) return null;
    return moverAt(position, index) === "x" ? rate : 1 - rate;
  };
  const points = moves.map((verdict, index) => ({
    rate: firstPlayers(verdict?.win_rate, index),
    grade: verdict?.grade,
  }));
  const start = { rate: firstPlayers(moves[0]?.best_win_rate, 0) };
  byId("chart").replaceChildren(drawChart([start, ...points], ply, goTo));
}

/**
 * @param {Grading | undefined} grading
 * @param {Position} position
 * @param {string[]} names
 */
export function showSummaries(grading, position, names) {
  const rows = SIDES.map((side, index) => {
    const summary = grading?.summaries[index];
    const icon = svg(
      "svg",
      { viewBox: "-.5 -.5 1 1" },
      svg("use", { href: sprite(position, side) }),
    );
    const name = html("span", { class: "clipped" }, names[index] || pieceName(position, side));
    const counts = [summary?.inaccuracies, summary?.mistakes, summary?.blunders];
    const loss = summary?.moves ? `${(100 * summary.mean_loss).toFixed(1)}%` : "–";
    const cells = [...counts.map((count) => `${summary?.moves ? count : "–"}`), loss];
    const heading = html("th", { scope: "row" }, html("div", { class: "row" }, icon, name));
    return html("tr", {}, heading, ...cells.map((text) => html("td", {}, text)));
  });
  byId("summaries").replaceChildren(...rows);
}

/**
 * What a move was worth, and the better line.
 * @param {Verdict} verdict
 * @param {string} mover
 * @param {{pv: string[], follow: () => void}} [better]
 */
export function showVerdict({ score, win_rate, best_score, best_win_rate }, mover, better) {
  const played = `${mover} ${prospects(score, win_rate)}.`;
  if (!better) return remark(played);
  const [move, ...replies] = better.pv;
  const line = html("span", { class: "clipped" }, html("b", {}, move), ` ${replies.join(" ")}`);
  const button = onPress(
    html("button", { title: "Play this line as a variation" }, line),
    better.follow,
  );
  const best = proofOf(best_score) ? scoreText(best_score) : percent(best_win_rate);
  remark(played, html("div", { class: "row" }, html("span", {}, `Better, ${best}:`), button));
}

/** @param {...(string | Node)} parts */
export const remark = (...parts) => byId("remark").replaceChildren(...parts);

/**
 * @param {Score} score
 * @param {number} rate
 */
function prospects(score, rate) {
  const proof = proofOf(score);
  if (proof) return proof === "draw" ? "has a draw with best play" : scoreText(score);
  return `has a win rate of ${percent(Math.max(0.01, Math.min(rate, 0.99)))}`;
}
