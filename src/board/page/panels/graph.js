/** The graph of both engines' scores. Up is good for the first player. */

import { clamp, find, svg } from "../drawing/dom.js";
import { pieceName } from "../drawing/looks.js";
import { moverAt } from "../drawing/notation.js";

/** @import { Position, RecordedGame, Side } from "../types.js" */

const [WIDTH, HEIGHT, MARGIN] = [360, 104, 7];
/** Longer games are drawn without a dot for each move. */
const MOST_DOTTED = 80;

/**
 * @param {RecordedGame} game
 * @param {Position} position
 * @param {number} ply
 * @param {(ply: number) => void} goTo
 */
export function drawGraph({ moves, win_rates }, position, ply, goTo) {
  const spacing = (WIDTH - 2 * MARGIN) / Math.max(moves.length, 1);
  const across = (/** @type {number} */ played) => MARGIN + played * spacing;
  const series = (/** @type {Side} */ side) => {
    const points = moves.flatMap((_, index) => {
      const rate = win_rates[index] ?? null;
      if (rate === null || moverAt(position, index) !== side) return [];
      const depth = side === "o" ? rate : 1 - rate;
      return [[across(index + 1), MARGIN + depth * (HEIGHT - 2 * MARGIN)]];
    });
    const dots = moves.length > MOST_DOTTED ? [] : points;
    return svg(
      "g",
      { class: `series-${side}` },
      svg("polyline", { points: points.join(" ") }),
      ...dots.map(([cx, cy]) => svg("circle", { cx, cy, r: 2.2 })),
    );
  };
  const graph = find("graph", SVGSVGElement);
  graph.setAttribute("viewBox", `0 0 ${WIDTH} ${HEIGHT}`);
  graph.replaceChildren(
    svg("path", { class: "axis", d: `M0 ${HEIGHT / 2}H${WIDTH}` }),
    svg("text", { x: 12, y: 13 }, `${pieceName(position, "x")} is ahead`),
    svg("text", { x: 12, y: HEIGHT - 7 }, `${pieceName(position, "o")} is ahead`),
    svg("path", { class: "now", d: `M${across(ply)} 0V${HEIGHT}` }),
    series("x"),
    series("o"),
  );
  graph.onpointerdown = ({ clientX }) => {
    const { left, width } = graph.getBoundingClientRect();
    const x = ((clientX - left) / width) * WIDTH;
    goTo(clamp(Math.round((x - MARGIN) / spacing), 0, moves.length));
  };
}
