/** The board's ground and the marks on it, as SVG. The unit is a cell. */

import { svg } from "./dom.js";
import { hasHomeRanks, isSliding, sprite, usesCrossings, usesMarks } from "./looks.js";
import { times } from "./geometry.js";
import { GRADE_SIGNS, movesToWin, slidesOf, squaresOf, verdict } from "./notation.js";

/** @import { Geometry } from "./geometry.js" */
/** @import { Look } from "./looks.js" */
/** @import { Grade, Piece, Score } from "./notation.js" */

/**
 * @param {Geometry} geometry
 * @param {Look} look
 */
export function ground(geometry, look) {
  const { rows, columns } = geometry;
  const base = svg("rect", { class: "light", x: -0.5, y: -0.5, width: columns, height: rows });
  if (usesCrossings(look)) return [base, gridLines(geometry, true), ...starPoints(geometry)];
  if (!isSliding(look)) return [base, gridLines(geometry, false)];
  const isDark = (/** @type {number} */ x, /** @type {number} */ y) =>
    (geometry.file(x) + geometry.rank(y)) % 2 === 0;
  const dark = times(rows, (y) =>
    times(columns, (x) => (isDark(x, y) ? `M${x - 0.5} ${y - 0.5}h1v1h-1z` : "")).join(""),
  );
  const homes = hasHomeRanks(look) ? homeRanks(geometry) : [];
  return [base, svg("path", { class: "dark", d: dark.join("") }), ...homes];
}

/**
 * @param {Geometry} geometry
 * @param {boolean} throughCentres
 */
function gridLines({ rows, columns }, throughCentres) {
  const [start, offset, fewer] = throughCentres ? [0, 0, 0] : [-0.5, 0.5, 1];
  const across = times(rows - fewer, (y) => `M${start} ${y + offset}h${columns - 1 + fewer}`);
  const down = times(columns - fewer, (x) => `M${x + offset} ${start}v${rows - 1 + fewer}`);
  return svg("path", { class: "grid", d: [...across, ...down].join("") });
}

/**
 * The dots that a square board of odd size has in its centre and near its corners.
 * @param {Geometry} geometry
 */
function starPoints({ rows, columns }) {
  if (rows !== columns || rows % 2 === 0) return [];
  const near = rows < 13 ? 2 : 3;
  const [far, middle] = [rows - 1 - near, (rows - 1) / 2];
  const corners = [near, far].flatMap((x) => [near, far].map((y) => [x, y]));
  const dot = (/** @type {number[]} */ [cx, cy]) =>
    svg("circle", { class: "star", cx, cy, r: 0.09 });
  return [...corners, [middle, middle]].map(dot);
}

/**
 * A stripe in each side's colour along its own edge.
 * @param {Geometry} geometry
 */
function homeRanks({ rows, columns, flipped }) {
  const height = 0.06;
  const stripe = (/** @type {string} */ side, /** @type {boolean} */ top) => {
    const y = top ? -0.5 : rows - 0.5 - height;
    return svg("rect", { class: `home-${side}`, x: -0.5, y, width: columns, height });
  };
  return [stripe("x", flipped), stripe("o", !flipped)];
}

/**
 * @param {Geometry} geometry
 * @param {string} square
 * @param {string} kind
 */
export function tint(geometry, square, kind) {
  const { x, y } = geometry.place(square);
  return svg("rect", { class: kind, x: x - 0.5, y: y - 0.5, width: 1, height: 1 });
}

/**
 * @param {Geometry} geometry
 * @param {string} square
 * @param {string} kind
 * @param {number} radius
 */
export function disc(geometry, square, kind, radius) {
  const { x, y } = geometry.place(square);
  return svg("circle", { class: kind, cx: x, cy: y, r: radius });
}

/**
 * A suggested move: a ring for a stone, and an arrow for each slide.
 * @param {Geometry} geometry
 * @param {string} move
 */
export function advice(geometry, move) {
  const squares = squaresOf(move);
  if (squares.length === 1) return [disc(geometry, move, "advised", 0.38)];
  return slidesOf(squares).map((slide) => {
    const [from, to] = slide.map((square) => geometry.place(square));
    // The tip stops short of the centre, where a value may stand.
    const neck = Math.hypot(to.x - from.x, to.y - from.y) - 0.52;
    const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
    return svg("path", {
      class: "arrow",
      d: `M.25 -.055H${neck}v-.12l.3 .175l-.3 .175v-.12H.25z`,
      transform: `translate(${from.x} ${from.y}) rotate(${degrees})`,
    });
  });
}

/**
 * Rings round the squares that won, and a line through them.
 * @param {Geometry} geometry
 * @param {string[]} squares
 */
export function winningLine(geometry, squares) {
  const points = squares.map((square) => geometry.place(square)).map(({ x, y }) => `${x},${y}`);
  const rings = squares.map((square) => disc(geometry, square, "winning", 0.44));
  return points.length
    ? [...rings, svg("polyline", { class: "winning", points: `${points}` })]
    : [];
}

/**
 * A label such as "W3" for a proven score.
 * @param {Geometry} geometry
 * @param {string} square
 * @param {Score} score
 */
export function valueBadge(geometry, square, score) {
  const { x, y } = geometry.place(square);
  const proven = verdict(score);
  const text = proven === "draw" ? "=" : `${proven === "win" ? "W" : "L"}${movesToWin(score)}`;
  const scale = Math.min(0.45 + Math.max(geometry.rows, geometry.columns) / 11, 1.5);
  const width = Math.max(56, 20 + 17 * text.length);
  // It is drawn in hundredths of a cell, since browsers misplace type smaller than a pixel.
  return svg(
    "g",
    { class: `value ${proven}`, transform: `translate(${x} ${y}) scale(${scale / 100})` },
    svg("rect", { x: -width / 2, y: -16, width, height: 32, rx: 16 }),
    svg("text", {}, text),
  );
}

/**
 * A piece, centred on the origin.
 * @param {Look} look
 * @param {Piece} piece
 */
export function figure(look, piece) {
  const scale = isSliding(look) ? 0.9 : usesMarks(look) ? 0.8 : 1.08;
  return svg("use", { href: sprite(look, piece), transform: `scale(${scale})` });
}

/**
 * A cross on a point that may not be played.
 * @param {Geometry} geometry
 * @param {string} square
 */
export function foulCross(geometry, square) {
  const { x, y } = geometry.place(square);
  return svg("path", { class: "foul", d: `M${x - 0.2} ${y - 0.2}l.4 .4m0 -.4l-.4 .4` });
}

/**
 * A sign such as "??" at the corner of a move's last square. Sound moves get none.
 * @param {Geometry} geometry
 * @param {string | undefined} square
 * @param {Grade | null | undefined} grade
 */
export function gradeBadge(geometry, square, grade) {
  const sign = grade && GRADE_SIGNS[grade];
  if (!square || !sign) return [];
  const { x, y } = geometry.place(square);
  const radius = Math.min(0.1 + Math.max(geometry.rows, geometry.columns) / 65, 0.36);
  const place = `translate(${x + 0.5 - radius * 0.8} ${y - 0.5 + radius * 0.8})`;
  const attributes = { class: `grade ${grade}`, transform: `${place} scale(${radius / 16})` };
  return [svg("g", attributes, svg("circle", { r: 16 }), svg("text", {}, sign))];
}
