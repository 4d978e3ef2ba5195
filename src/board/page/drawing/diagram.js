/** A still picture of a position, for the pages that have no server. */

import { svg } from "./dom.js";
import { Geometry, times } from "./geometry.js";
import { isSliding, usesCrossings, usesMarks } from "./looks.js";
import { fileName, moverAt, readFen, shift, squaresOf } from "./notation.js";
import { advice, disc, figure, gradeBadge, ground, tint, winningLine } from "./shapes.js";
import { installSprites } from "./sprites.js";

/** @import { Grade } from "./notation.js" */

/**
 * @typedef {object} Scene
 * @property {string} game Its name, as the programs write it.
 * @property {string} fen The position before the moves.
 * @property {string[]} moves The last one is marked.
 * @property {Grade | null} [grade] Of the last move.
 * @property {string | null} [advised] A move to point out.
 * @property {string[]} [winning] The squares of a winning line.
 */

/** @param {Scene} scene */
export function drawDiagram({ game, fen, moves, grade, advised, winning = [] }) {
  installSprites();
  const { rows, columns, pieces, mover } = readFen(fen);
  for (const [ply, move] of moves.entries()) {
    shift(pieces, squaresOf(move), moverAt({ first_mover: mover }, ply));
  }
  const look = { game, rows, columns };
  const geometry = new Geometry(look, false);
  const last = squaresOf(moves.at(-1));
  const tinted = usesCrossings(look) ? [] : [...new Set(last)];
  const dotted = isSliding(look) || usesMarks(look) ? [] : last;
  const figures = [...pieces].map(([square, piece]) => {
    const { x, y } = geometry.place(square);
    return svg("g", { transform: `translate(${x} ${y})` }, figure(look, piece));
  });
  const margin = Math.max(rows, columns) / 17;
  const extent = [columns, rows].map((cells) => cells + 2 * margin);
  return svg(
    "svg",
    { class: "diagram", role: "img", viewBox: [-0.5 - margin, -0.5 - margin, ...extent].join(" ") },
    ...ground(geometry, look),
    rulers(geometry, margin),
    ...tinted.map((square) => tint(geometry, square, "trail")),
    ...figures,
    ...winningLine(geometry, winning),
    ...dotted.map((square) => disc(geometry, square, "newest", 0.12)),
    ...(advised ? advice(geometry, advised) : []),
    ...gradeBadge(geometry, last.at(-1), grade),
  );
}

/**
 * The files' and ranks' names: every fifth on a large board.
 * @param {Geometry} geometry
 * @param {number} margin
 */
function rulers({ rows, columns }, margin) {
  const step = Math.max(rows, columns) > 26 ? 5 : 1;
  const label = (/** @type {string} */ text, /** @type {number[]} */ [x, y]) =>
    svg("text", { x: 100 * x, y: 100 * y }, text);
  const files = times(columns, (x) => label(fileName(x), [x, rows - 0.5 + margin / 2]));
  const ranks = times(rows, (y) => label(`${y + 1}`, [-0.5 - margin / 2, rows - 1 - y]));
  const named = [files, ranks].flatMap((all) => all.filter((_, index) => (index + 1) % step === 0));
  return svg("g", { class: "ruler", transform: "scale(.01)", "font-size": 50 * margin }, ...named);
}
