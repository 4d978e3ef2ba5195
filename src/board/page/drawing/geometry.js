/** Where squares lie on the screen, in cells from the top left. */

import { coordinates, squareName } from "./notation.js";

export class Geometry {
  /**
   * @param {{rows: number, columns: number}} size
   * @param {boolean} flipped
   */
  constructor({ rows, columns }, flipped) {
    this.rows = rows;
    this.columns = columns;
    this.flipped = flipped;
  }

  /** @param {number} column */
  file(column) {
    return this.flipped ? this.columns - 1 - column : column;
  }

  /** @param {number} row */
  rank(row) {
    return this.flipped ? row : this.rows - 1 - row;
  }

  /**
   * @param {number} column
   * @param {number} row
   */
  square(column, row) {
    return squareName(this.file(column), this.rank(row));
  }

  /**
   * A square's column and row, which are also its centre in the drawing.
   * @param {string} square
   */
  place(square) {
    const { file, rank } = coordinates(square);
    return { x: this.file(file), y: this.rank(rank) };
  }

  get centre() {
    return this.square(Math.floor(this.columns / 2), Math.floor((this.rows - 1) / 2));
  }
}

/**
 * @template T
 * @param {number} length
 * @param {(index: number) => T} make
 */
export const times = (length, make) => Array.from({ length }, (_, index) => make(index));
