/** The list of a game's moves. */

import { byId, html, markCurrent } from "./drawing/dom.js";
import { times } from "./drawing/geometry.js";

/** @import { Line, Position } from "./types.js" */

export class MoveList {
  #list = byId("moves");
  #written = "";
  #goTo;

  /** @param {(ply: number) => void} goTo */
  constructor(goTo) {
    this.#goTo = goTo;
  }

  /**
   * @param {Line} line
   * @param {Position} position
   */
  show({ moves, ply }, { first_mover }) {
    const written = `${first_mover} ${moves.join(" ")}`;
    if (written !== this.#written) {
      this.#written = written;
      const skipped = first_mover === "o" && moves.length > 0 ? 1 : 0;
      const row = (/** @type {number} */ index) => {
        const pair = [0, 1].map((half) => this.#button(moves, 2 * index + half - skipped));
        return html("li", {}, html("small", {}, `${index + 1}.`), ...pair);
      };
      this.#list.replaceChildren(...times(Math.ceil((moves.length + skipped) / 2), row));
    }
    markCurrent(this.#list, ply - 1);
  }

  /**
   * The buttons are no tab stops, since the arrow keys step through a game of any length.
   * @param {string[]} moves
   * @param {number} index
   */
  #button(moves, index) {
    if (!moves[index]) return html("span");
    const button = html("button", { tabindex: -1 }, moves[index]);
    button.onclick = () => this.#goTo(index + 1);
    return button;
  }
}
