/** The unseen grid over the drawing, which takes the pointer and keys and speaks to screen readers. */

import { byId, clamp, html } from "../drawing/dom.js";
import { times } from "../drawing/geometry.js";

/** @import { Geometry } from "../drawing/geometry.js" */

/**
 * @typedef {object} Listener
 * @property {(square: string) => void} choose
 * @property {() => void} cancel
 * @property {(square: string) => void} look The keyboard's cursor has moved.
 * @property {(square: string, point: {x: number, y: number}) => boolean} drag Says whether the
 *   piece on that square can be dragged.
 * @property {(from: string, to: string | undefined) => void} drop
 */

/** @type {Record<string, [number, number] | undefined>} */
const STEPS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Home: [-Infinity, 0],
  End: [Infinity, 0],
  PageUp: [0, -Infinity],
  PageDown: [0, Infinity],
};
/** The pixels that a press must travel to become a drag. */
const DRAG_DISTANCE = 8;

/** @param {EventTarget | null} target */
const squareOf = (target) => (target instanceof HTMLElement ? target.dataset.square : undefined);

export class Cells {
  #grid = byId("cells");
  /** @type {Map<string, HTMLElement>} */
  #cells = new Map();
  #cursor = "";
  /** @type {{square: string, x: number, y: number, dragged: boolean} | undefined} */
  #press;
  #geometry;
  #listener;

  /**
   * @param {Geometry} geometry
   * @param {Listener} listener
   * @param {string} cursor
   */
  constructor(geometry, listener, cursor = geometry.centre) {
    this.#geometry = geometry;
    this.#listener = listener;
    const row = (/** @type {number} */ y) =>
      html("div", { role: "row" }, ...times(geometry.columns, (x) => this.#create(x, y)));
    this.#grid.replaceChildren(...times(geometry.rows, row));
    this.#moveCursor(cursor);
    // Assigning the handlers drops those of the grid that stood here before.
    this.#grid.onkeydown = (event) => this.#key(event);
    this.#grid.onclick = (event) => this.#click(event);
    this.#grid.onpointerdown = (event) => this.#pressAt(event);
    window.onpointermove = (event) => this.#drag(event);
    window.onpointerup = window.onpointercancel = (event) => this.#release(event);
  }

  get cursor() {
    return this.#cursor;
  }

  /** @param {(square: string) => {label: string, open: boolean, tip?: string}} describe */
  update(describe) {
    for (const [square, cell] of this.#cells) {
      const { label, open, tip = "" } = describe(square);
      if (cell.ariaLabel !== label) cell.ariaLabel = label;
      if (cell.title !== tip) cell.title = tip;
      cell.classList.toggle("open", open);
    }
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #create(x, y) {
    const square = this.#geometry.square(x, y);
    const cell = html("div", { role: "gridcell", id: `cell-${square}`, "data-square": square });
    this.#cells.set(square, cell);
    return cell;
  }

  /** @param {string} square */
  #moveCursor(square) {
    this.#cells.get(this.#cursor)?.classList.remove("cursor");
    this.#cells.get(square)?.classList.add("cursor");
    this.#grid.setAttribute("aria-activedescendant", `cell-${square}`);
    this.#cursor = square;
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const step = STEPS[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (step) {
      const { rows, columns } = this.#geometry;
      const { x, y } = this.#geometry.place(this.#cursor);
      const [across, down] = step.map((cells) => (event.shiftKey ? 5 * cells : cells));
      const [column, row] = [clamp(x + across, 0, columns - 1), clamp(y + down, 0, rows - 1)];
      this.#moveCursor(this.#geometry.square(column, row));
      this.#listener.look(this.#cursor);
    } else if (event.key === "Enter" || event.key === " ") {
      this.#listener.choose(this.#cursor);
    } else if (event.key === "Escape") {
      this.#listener.cancel();
    } else {
      return;
    }
    event.preventDefault();
  }

  /** @param {MouseEvent} event */
  #click({ target }) {
    const square = squareOf(target);
    if (!square || this.#press?.dragged) return;
    this.#moveCursor(square);
    this.#listener.choose(square);
  }

  /** @param {PointerEvent} event */
  #pressAt({ target, button, clientX: x, clientY: y }) {
    const square = squareOf(target);
    this.#press = square && button === 0 ? { square, x, y, dragged: false } : undefined;
  }

  /** @param {PointerEvent} event */
  #drag({ clientX, clientY }) {
    const press = this.#press;
    if (!press) return;
    if (!press.dragged && Math.hypot(clientX - press.x, clientY - press.y) < DRAG_DISTANCE) return;
    const { left, top, width } = this.#grid.getBoundingClientRect();
    const cell = width / this.#geometry.columns;
    const point = { x: (clientX - left) / cell - 0.5, y: (clientY - top) / cell - 0.5 };
    if (this.#listener.drag(press.square, point)) press.dragged = true;
  }

  /** @param {PointerEvent} event */
  #release({ type, clientX, clientY }) {
    const press = this.#press;
    if (press?.dragged) {
      const under = type === "pointerup" ? document.elementFromPoint(clientX, clientY) : null;
      this.#listener.drop(press.square, squareOf(under));
    }
    // The click that follows a drag must still see it.
    setTimeout(() => {
      if (this.#press === press) this.#press = undefined;
    });
  }
}
