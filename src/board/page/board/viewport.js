/** The board's size on the screen: it fits the page, or scrolls and zooms if it is large. */

import { byId, clamp, html, onClick } from "../drawing/dom.js";
import { times } from "../drawing/geometry.js";
import { fileName } from "../drawing/notation.js";

/** @import { Geometry } from "../drawing/geometry.js" */

/** Cell sizes, in pixels. */
const CELL = { smallestUnasked: 17, comfortable: 28, largestZoom: 64, largest: 170, labelled: 16 };
const ZOOM_STEP = 1.35;
/** Below this width the frame is trimmed on the two sides that have no labels. */
const NARROW = 520;

export class Viewport {
  #area = byId("area");
  #scroller = byId("viewport");
  #frame = byId("frame");
  #size = { rows: 1, columns: 1 };
  #cell = 1;
  /** @type {number | undefined} The cell size that was asked for; 0 for the whole board. */
  #zoom;
  /** The point that zooming keeps in the middle, in cells: the last move, or where one scrolled. */
  #focus = { x: 0, y: 0 };
  /** Where the page itself last scrolled to. */
  #scrolled = "0 0";

  constructor() {
    new ResizeObserver(() => this.layOut()).observe(this.#area);
    onClick("zoom-in", () => this.#zoomTo(Math.ceil(this.#cell * ZOOM_STEP)));
    onClick("zoom-out", () => this.#zoomTo(Math.floor(this.#cell / ZOOM_STEP)));
    onClick("zoom-fit", () => this.#zoomTo(0));
  }

  /** @param {Geometry} geometry */
  reset(geometry) {
    this.#zoom = undefined;
    this.#focus = { x: (geometry.columns - 1) / 2, y: (geometry.rows - 1) / 2 };
    this.#frameFor(geometry);
  }

  /**
   * Shows the same part of a board that has been turned round.
   * @param {Geometry} geometry
   */
  turn(geometry) {
    this.#noteScrolling();
    this.#focus = { x: geometry.columns - 1 - this.#focus.x, y: geometry.rows - 1 - this.#focus.y };
    this.#frameFor(geometry);
  }

  /** @param {Geometry} geometry */
  #frameFor(geometry) {
    const { rows, columns } = geometry;
    this.#size = geometry;
    const label = (/** @type {number} */ index, /** @type {string} */ text) =>
      html("span", index % 5 === 4 ? { class: "fifth" } : {}, text);
    const ranks = times(rows, (row) => geometry.rank(row));
    const files = times(columns, (column) => geometry.file(column));
    byId("ranks").replaceChildren(...ranks.map((rank) => label(rank, `${rank + 1}`)));
    byId("files").replaceChildren(...files.map((file) => label(file, fileName(file))));
    this.#area.style.setProperty("--aspect", `${Math.min(columns / rows, 2)}`);
    byId("zoom").hidden = Math.max(rows, columns) <= 15;
    this.#fit();
    this.#centre();
  }

  layOut() {
    const cell = this.#cell;
    this.#noteScrolling();
    this.#fit();
    if (cell !== this.#cell) this.#centre();
  }

  #fit() {
    const { rows, columns } = this.#size;
    const gauge = byId("gauge").offsetWidth;
    const width = this.#area.clientWidth - (gauge && gauge + 8);
    const tight = Math.min(width, this.#area.clientHeight) < NARROW;
    const ruler = tight && rows < 100 ? 18 : 24;
    const border = ruler + (tight ? 6 : ruler);
    const room = Math.min((width - border) / columns, (this.#area.clientHeight - border) / rows);
    const whole = clamp(Math.floor(room), 1, CELL.largest);
    const scrolls = whole < CELL.smallestUnasked && !byId("zoom").hidden;
    this.#cell = Math.max(whole, this.#zoom ?? (scrolls ? CELL.comfortable : 0));
    this.#frame.classList.toggle("tight", tight);
    this.#frame.classList.toggle("crowded", this.#cell < CELL.labelled);
    this.#scroller.classList.toggle("whole", this.#cell === whole);
    this.#area.style.setProperty("--cell", `${this.#cell}px`);
    this.#area.style.setProperty("--ruler", `${ruler}px`);
    this.#area.style.setProperty("--height", `${rows * this.#cell + border}px`);
  }

  /**
   * Scrolls the board alone, and only if the cell is out of sight or nearly so.
   * @param {{x: number, y: number}} place
   */
  reveal(place) {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.#scroller;
    const { left, top } = this.#pixels(place);
    const margin = 24 + this.#cell;
    this.#focus = place;
    this.#scrollTo(
      clamp(scrollLeft, left + margin - clientWidth, left - margin),
      clamp(scrollTop, top + margin - clientHeight, top - margin),
    );
  }

  /** @param {number} cell */
  #zoomTo(cell) {
    this.#zoom = Math.min(cell, CELL.largestZoom);
    this.layOut();
  }

  /** If the person has scrolled, the middle of what they see becomes the focus. */
  #noteScrolling() {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.#scroller;
    if (this.#scrolled === `${scrollLeft} ${scrollTop}`) return;
    const origin = this.#pixels({ x: 0, y: 0 });
    const x = (scrollLeft + clientWidth / 2 - origin.left) / this.#cell;
    this.#focus = { x, y: (scrollTop + clientHeight / 2 - origin.top) / this.#cell };
  }

  #centre() {
    const { left, top } = this.#pixels(this.#focus);
    this.#scrollTo(left - this.#scroller.clientWidth / 2, top - this.#scroller.clientHeight / 2);
  }

  /**
   * A cell's centre, from the frame's corner.
   * @param {{x: number, y: number}} place
   */
  #pixels({ x, y }) {
    const frame = this.#frame.getBoundingClientRect();
    const field = byId("field").getBoundingClientRect();
    const left = field.left - frame.left + (x + 0.5) * this.#cell;
    return { left, top: field.top - frame.top + (y + 0.5) * this.#cell };
  }

  /**
   * @param {number} left
   * @param {number} top
   */
  #scrollTo(left, top) {
    this.#scroller.scrollTo(left, top);
    this.#scrolled = `${this.#scroller.scrollLeft} ${this.#scroller.scrollTop}`;
  }
}
