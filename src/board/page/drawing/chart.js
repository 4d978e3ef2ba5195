/** The chart of a game's win rate. The dark part is the first player's share. */

import { clamp, svg } from "./dom.js";
import { GRADE_SIGNS } from "./notation.js";

/** @import { Grade } from "./notation.js" */

const CHART = { width: 360, height: 84, margin: 5 };

/**
 * @param {{rate: number | null, grade?: Grade | null}[]} points One for each position, from the
 *   start: the first player's win rate if it is known, and the grade of the move that led there.
 * @param {number | null} current The position to mark.
 * @param {(ply: number) => void} goTo
 */
export function drawChart(points, current, goTo) {
  const { width, height, margin } = CHART;
  const spacing = (width - 2 * margin) / Math.max(points.length - 1, 1);
  const across = (/** @type {number} */ ply) => margin + ply * spacing;
  const known = points.flatMap(({ rate, grade }, ply) =>
    rate === null
      ? []
      : [{ x: across(ply), y: margin + (1 - rate) * (height - 2 * margin), grade }],
  );
  const outline = known.map(({ x, y }) => `${x},${y}`);
  const feet = known.length ? [known.at(-1), known[0]].map((end) => `${end?.x},${height}`) : [];
  const faults = known.filter(({ grade }) => grade && GRADE_SIGNS[grade]);
  const chart = svg(
    "svg",
    { class: "chart", role: "img", "aria-label": "Win rate", viewBox: `0 0 ${width} ${height}` },
    svg("polygon", { class: "lead", points: [...outline, ...feet].join(" ") }),
    svg("path", { class: "level", d: `M0 ${height / 2}H${width}` }),
    svg("path", { class: "now", d: current === null ? "" : `M${across(current)} 0V${height}` }),
    ...faults.map(({ x, y, grade }) => svg("circle", { class: `${grade}`, cx: x, cy: y, r: 4 })),
  );
  // A chart that is redrawn between a press and its release would miss a click.
  chart.onpointerdown = ({ clientX }) => {
    const box = chart.getBoundingClientRect();
    const x = ((clientX - box.left) / box.width) * width;
    goTo(clamp(Math.round((x - margin) / spacing), 0, points.length - 1));
  };
  return chart;
}
