/** Steps through reviewed games, their mistakes and the better lines. */

import { drawChart } from "../../../board/page/drawing/chart.js";
import { drawDiagram } from "../../../board/page/drawing/diagram.js";
import { byId, clamp, enable, find, html, markCurrent } from "../../../board/page/drawing/dom.js";
import { onClick, refill } from "../../../board/page/drawing/dom.js";
import { pieceName } from "../../../board/page/drawing/looks.js";
import { GRADE_SIGNS, POINTS, readFen } from "../../../board/page/drawing/notation.js";

/** @import { Grade, Side } from "../../../board/page/drawing/notation.js" */

/**
 * @typedef {object} Judged
 * @property {string} move
 * @property {Side} mover
 * @property {Grade} grade
 * @property {string} prospects The mover's, in words.
 * @property {number} rate The first player's win rate after the move.
 * @property {{prospects: string, pv: string[]}[]} lines The best ones in its place.
 * @property {string} comment
 *
 * @typedef {object} Review
 * @property {string} file
 * @property {number} number
 * @property {string} game
 * @property {string} fen
 * @property {string[]} players
 * @property {string[]} occasion
 * @property {string | null} result
 * @property {string} comment
 * @property {Record<string, number>[]} summaries
 * @property {number | null} turning_point An index into `moves`.
 * @property {number} rate At the start.
 * @property {string[]} winning
 * @property {Judged[]} moves
 */

/** @type {Review[]} */
const reviews = JSON.parse(byId("reviews").textContent ?? "");
/** @type {Side[]} */
const SEATS = ["x", "o"];

let review = reviews[0];
/** How many of the game's moves are shown. */
let shown = 0;
/**
 * The line that is shown in place of the last of them, and how much of it.
 * @type {{rank: number, length: number} | null}
 */
let detour = null;

/**
 * @param {Review} of
 * @param {Side} side
 */
const nameOf = (of, side) =>
  of.players[SEATS.indexOf(side)] || pieceName({ ...readFen(of.fen), game: of.game }, side);

/** @param {Review} of */
const titleOf = (of) =>
  `${nameOf(of, "x")} v ${nameOf(of, "o")}${of.result ? `, ${POINTS[of.result]}` : ""}`;

/** @param {number} index */
const labelOf = (index) =>
  `${index + 1}. ${review.moves[index].move}${GRADE_SIGNS[review.moves[index].grade] ?? ""}`;

/** The plies after which a mistake has just been made. */
const stops = () =>
  review.moves.flatMap(({ grade }, index) =>
    GRADE_SIGNS[grade] || index === review.turning_point ? [index + 1] : [],
  );

/**
 * @param {string} text
 * @param {() => void} action
 */
function buttonFor(text, action, kind = "") {
  const button = html("button", { type: "button", class: kind }, text);
  button.onclick = action;
  return button;
}

/** @param {Review} chosen */
function showGame(chosen) {
  review = chosen;
  byId("title").textContent = titleOf(review);
  document.title = `Review: ${titleOf(review)}`;
  const facts = [review.game, ...review.occasion, review.file === "-" ? "" : review.file];
  byId("occasion").textContent = facts.filter(Boolean).join(" · ");
  byId("chart-title").textContent = `Win rate: the dark part is ${nameOf(review, "x")}'s`;
  byId("summaries").replaceChildren(...SEATS.map(summaryRow));
  const mistakes = stops().map(mistakeButton);
  byId("mistakes").replaceChildren(...(mistakes.length ? mistakes : ["None was found."]));
  const labels = review.moves.map((_, index) => labelOf(index));
  const widest = labels.reduce((most, label) => Math.max(most, label.length), 0);
  byId("moves").style.setProperty("--widest", `${widest + 1}ch`);
  byId("moves").replaceChildren();
  for (const [index, { grade }] of review.moves.entries()) {
    byId("moves").append(buttonFor(labels[index], () => showPly(index + 1), grade));
  }
  showPly(review.turning_point === null ? 0 : review.turning_point + 1);
}

/** @param {Side} side */
function summaryRow(side) {
  const { moves, best, inaccuracies, mistakes, blunders, mean_loss } =
    review.summaries[SEATS.indexOf(side)];
  const loss = `${(100 * mean_loss).toFixed(1)}%`;
  const cells = [nameOf(review, side), `${best}/${moves}`, inaccuracies, mistakes, blunders, loss];
  return html("tr", {}, ...cells.map((cell) => html("td", {}, `${cell}`)));
}

/** @param {number} ply */
function mistakeButton(ply) {
  const { mover, grade, prospects, lines } = review.moves[ply - 1];
  const button = buttonFor("", () => showPly(ply));
  button.append(
    html("b", { class: grade }, labelOf(ply - 1)),
    ` ${nameOf(review, mover)}: ${lines[0].prospects} → ${prospects}`,
    ply - 1 === review.turning_point ? ", the turning point" : "",
  );
  return button;
}

/**
 * @param {number | undefined} ply
 * @param {typeof detour} line
 */
function showPly(ply, line = null) {
  if (ply === undefined) return;
  shown = clamp(ply, 0, review.moves.length);
  detour = line;
  showPosition();
  showVerdict();
  const points = [{ rate: review.rate }, ...review.moves];
  byId("chart").replaceChildren(drawChart(points, shown, showPly));
  markCurrent(byId("moves"), shown - 1);
  markCurrent(byId("mistakes"), stops().indexOf(shown));
  enable("back", shown > 0);
  enable("forward", detour ? detour.length < detourMoves().length : shown < review.moves.length);
  enable("earlier", earlierStop() !== undefined);
  enable("later", laterStop() !== undefined);
}

const detourMoves = () => (detour ? review.moves[shown - 1].lines[detour.rank].pv : []);
const earlierStop = () => stops().findLast((ply) => ply < shown);
const laterStop = () => stops().find((ply) => ply > shown);

function showPosition() {
  const { game, fen } = review;
  const moves = review.moves.slice(0, shown).map(({ move }) => move);
  const last = review.moves[shown - 1];
  const scene = detour
    ? { moves: [...moves.slice(0, -1), ...detourMoves().slice(0, detour.length)] }
    : {
        moves,
        grade: last?.grade,
        advised: last && last.grade !== "best" ? last.lines[0].pv[0] : null,
        winning: shown === review.moves.length ? review.winning : [],
      };
  byId("board").replaceChildren(drawDiagram({ game, fen, ...scene }));
}

function showVerdict() {
  const last = review.moves[shown - 1];
  byId("comment").textContent = (last ?? review).comment;
  refill(byId("lines"), last ? last.lines.map(lineRow) : []);
  if (!last) return byId("note").replaceChildren("The starting position.");
  byId("note").replaceChildren(
    html("b", { class: last.grade }, labelOf(shown - 1)),
    ` by ${nameOf(review, last.mover)}: ${last.grade}, ${last.prospects}.`,
    shown - 1 === review.turning_point ? " The turning point." : "",
  );
}

/**
 * @param {Judged["lines"][number]} line
 * @param {number} rank
 */
function lineRow({ prospects, pv }, rank) {
  const moves = pv.map((move, index) => {
    const button = buttonFor(move, () => showPly(shown, { rank, length: index + 1 }));
    if (detour?.rank === rank && detour.length === index + 1) button.ariaCurrent = "true";
    return button;
  });
  const label = html("span", { class: "faint" }, `${rank ? "Or" : "Best"}, ${prospects}:`);
  return html("p", {}, label, ...moves);
}

/**
 * Moves along the line that is shown. Back from its start lies the move of the game.
 * @param {number} plies
 */
function stepBy(plies) {
  if (!detour) return showPly(shown + plies);
  const length = Math.min(detour.length + plies, detourMoves().length);
  showPly(shown, length > 0 ? { ...detour, length } : null);
}

/** @type {Record<string, () => void>} */
const KEYS = {
  ArrowLeft: () => stepBy(-1),
  ArrowRight: () => stepBy(1),
  ArrowUp: () => showPly(earlierStop()),
  ArrowDown: () => showPly(laterStop()),
  Home: () => showPly(0),
  End: () => showPly(review.moves.length),
  Escape: () => showPly(shown),
};
onClick("back", KEYS.ArrowLeft);
onClick("forward", KEYS.ArrowRight);
onClick("earlier", KEYS.ArrowUp);
onClick("later", KEYS.ArrowDown);

const chooser = find("games", HTMLSelectElement);
document.onkeydown = (event) => {
  const isForBrowser = event.altKey || event.ctrlKey || event.metaKey || event.target === chooser;
  if (isForBrowser || !KEYS[event.key]) return;
  event.preventDefault();
  KEYS[event.key]();
};
for (const each of reviews) {
  chooser.append(html("option", {}, `${titleOf(each)} (${each.file}, game ${each.number})`));
}
chooser.hidden = reviews.length === 1;
chooser.onchange = () => showGame(reviews[chooser.selectedIndex]);
showGame(review);
