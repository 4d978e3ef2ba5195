/** The card of an engine's best lines, and the evaluation bar. */

import { MOST_ALIKE } from "../board/board.js";
import { byId, find, html, refill } from "../drawing/dom.js";
import { isSliding, pieceName } from "../drawing/looks.js";
import { percent, scoreText, verdict } from "../drawing/notation.js";
import { onPress } from "./press.js";

/** @import { Position, Progress, Variation } from "../types.js" */

const compact = new Intl.NumberFormat("en", { notation: "compact" });
const VERBS = { win: "win", draw: "draw", loss: "lose" };
/** On a board of this many cells, every move is often valued. */
const SMALL_BOARD = 64;

/**
 * Fills a list of engines to choose from, which shows only if there is a choice.
 * @param {string} id
 * @param {string[]} engines
 */
export function connectEngines(id, engines) {
  const list = find(id, HTMLSelectElement);
  list.append(...engines.map((name) => new Option(name, name)));
  list.hidden = engines.length === 1;
  return list;
}

/**
 * @param {Position} position
 * @param {Progress} progress
 * @param {number} count The lines that were asked for.
 * @param {(move: string) => void} play
 */
export function showLines(position, { lines, depth, nodes, win_rate }, count, play) {
  const isSolved =
    lines.length === position.legal.length &&
    lines.length > 0 &&
    lines.every(({ score }) => verdict(score));
  const effort = [depth && `depth ${depth}`, nodes && `${compact.format(nodes)} nodes`];
  const mover = pieceName(position, position.mover);
  byId("lines-title").textContent = `${isSolved ? "Every move" : "Best lines"} for ${mover}`;
  byId("effort").textContent = isSolved ? "solved" : effort.filter(Boolean).join(" · ");
  // The card's height does not follow its lines, so that nothing below it moves.
  const rows = position.rows * position.columns <= SMALL_BOARD ? 6 : Math.max(count + 1, 3);
  byId("lines").style.setProperty("--rows", `${rows}`);
  const groups = [...Map.groupBy(lines, ({ score }) => verdict(score))];
  const items = groups.flatMap(([result, alike], rank) => {
    const isCrowd = result && alike.length > MOST_ALIKE * (isSliding(position) ? 2 : 1);
    if (!isCrowd) return alike.map((line) => item(line, play));
    const listed = alike.slice(0, rank === 0 ? count : 0).map((line) => item(line, play));
    return [...listed, note(`${alike.length - listed.length} other moves ${VERBS[result]}.`)];
  });
  refill(byId("lines"), items);
  if (win_rate === null) return setGauge(null, "No evaluation");
  const share = position.mover === "x" ? win_rate : 1 - win_rate;
  setGauge(share, `${mover} ${scoreText(lines[0].score)}, win rate ${percent(win_rate)}`);
}

/**
 * Says below the lines why there are no more.
 * @param {string} text
 */
export function explain(text) {
  byId("lines").querySelector(".note")?.remove();
  byId("lines").append(note(text));
}

/**
 * @param {number | null} firstPlayersShare
 * @param {string} text
 */
export function setGauge(firstPlayersShare, text) {
  const [gauge, share] = [byId("gauge"), Math.round(100 * (firstPlayersShare ?? 0.5))];
  Object.assign(gauge, { ariaValueNow: `${share}`, ariaValueText: text, title: text });
  gauge.classList.toggle("unknown", firstPlayersShare === null);
  if (firstPlayersShare !== null) gauge.style.setProperty("--share", `${share}%`);
}

/** @param {string} text */
const note = (text) => html("li", { class: "note" }, text);

/**
 * @param {Variation} line
 * @param {(move: string) => void} play
 */
function item({ score, pv: [move, ...replies] }, play) {
  const title = score?.mate ? `The game ends within ${Math.abs(score.mate)} plies` : "";
  const button = html(
    "button",
    {},
    html("span", { class: `score ${verdict(score) ?? ""}`, title }, scoreText(score)),
    html("span", { class: "clipped" }, html("b", {}, move), ` ${replies.join(" ")}`),
  );
  return html(
    "li",
    {},
    onPress(button, () => play(move)),
  );
}
