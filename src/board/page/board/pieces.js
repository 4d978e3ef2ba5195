/** The pieces on the board. Each keeps its element from move to move, so that it slides. */

import { find, svg } from "../drawing/dom.js";
import { isSliding } from "../drawing/looks.js";
import { figure } from "../drawing/shapes.js";

/** @import { Geometry } from "../drawing/geometry.js" */
/** @import { Piece, Position } from "../types.js" */
/** @typedef {{piece: Piece, element: SVGElement}} Drawn */

export class Pieces {
  /** @type {Map<string, Drawn>} */
  #drawn = new Map();
  #layer = find("pieces", SVGElement);
  #geometry;

  /** @param {Geometry} geometry */
  constructor(geometry) {
    this.#geometry = geometry;
    this.#layer.replaceChildren();
  }

  /**
   * @param {Position} position
   * @param {Map<string, Piece>} wanted
   */
  arrange(position, wanted) {
    const lifted = [...this.#drawn].filter(([square, { piece }]) => wanted.get(square) !== piece);
    for (const [square] of lifted) this.#drawn.delete(square);
    const spare = lifted.map(([, drawn]) => drawn);
    const neutronMoves = spare.some(({ piece }) => piece === "n");
    for (const [square, piece] of wanted) {
      if (this.#drawn.has(square)) continue;
      const index = isSliding(position) ? spare.findIndex((drawn) => drawn.piece === piece) : -1;
      const drawn = index < 0 ? this.#create(position, piece) : spare.splice(index, 1)[0];
      drawn.element.classList.toggle("second", neutronMoves && piece !== "n");
      this.#drawn.set(square, drawn);
      this.#move(drawn, this.#geometry.place(square));
    }
    for (const { element } of spare) element.remove();
  }

  /**
   * Shows a piece under the pointer or, with no point, back on its square.
   * @param {string} square
   * @param {{x: number, y: number}} [point]
   */
  hold(square, point) {
    const drawn = this.#drawn.get(square);
    if (!drawn) return;
    drawn.element.classList.remove("second");
    drawn.element.classList.toggle("held", point !== undefined);
    this.#move(drawn, point ?? this.#geometry.place(square));
  }

  /**
   * @param {Position} position
   * @param {Piece} piece
   */
  #create(position, piece) {
    const element = svg("g", { class: "piece placed" }, figure(position, piece));
    this.#layer.append(element);
    return { piece, element };
  }

  /**
   * @param {Drawn} drawn
   * @param {{x: number, y: number}} point
   */
  #move({ element }, { x, y }) {
    element.style.translate = `${x}px ${y}px`;
  }
}
