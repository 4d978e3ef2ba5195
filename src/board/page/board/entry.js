/** A move being entered, one square at a time. It only ever narrows the server's legal moves. */

import { shift, squaresOf } from "../drawing/notation.js";

/** @import { Piece } from "../types.js" */

export class Entry {
  /** @type {string[]} The squares chosen so far. */
  chosen = [];
  /** @type {{move: string, squares: string[]}[]} */
  #legal;
  /** @type {string[]} The piece that every move starts with, which needs no choosing. */
  #given = [];

  /** @param {string[]} legal */
  constructor(legal) {
    this.#legal = legal.map((move) => ({ move, squares: squaresOf(move) }));
    const starts = [...this.options().keys()];
    if (starts.length === 1 && this.#legal[0].squares.length > 1) this.#given = starts;
    this.reset();
  }

  /** Takes back every choice, and says whether there was one. */
  reset() {
    const begun = this.chosen.length > this.#given.length;
    this.chosen = this.#given;
    return begun;
  }

  /** The piece that is waiting for its destination. */
  get selected() {
    return this.chosen.length % 2 ? this.chosen.at(-1) : undefined;
  }

  /** Whether a slide has been made and another must follow. */
  get midway() {
    return this.chosen.length >= 2;
  }

  /**
   * The squares that may be chosen next, each with the moves that it leads to.
   * @param {string[]} chosen
   */
  options(chosen = this.chosen) {
    /** @type {Map<string, string[]>} */
    const options = new Map();
    for (const { move, squares } of this.#legal) {
      const next = squares[chosen.length];
      if (next && chosen.every((square, index) => squares[index] === square)) {
        options.set(next, [...(options.get(next) ?? []), move]);
      }
    }
    return options;
  }

  /** The moves that begin with the slide that has been made. */
  completions() {
    return [...this.options(this.chosen.slice(0, 2)).values()].flat();
  }

  /** The pieces that may be selected in place of the selected one, itself included. */
  alternatives() {
    return this.options(this.selected ? this.chosen.slice(0, -1) : this.chosen);
  }

  /**
   * Chooses a square, and returns the move if that completes one. A square that leads nowhere
   * puts the selected piece down, and the piece that has already slid goes back.
   * @param {string} square
   */
  choose(square) {
    if (this.options().has(square)) {
      this.chosen = [...this.chosen, square];
    } else if (this.midway && square === this.chosen[1]) {
      this.reset();
    } else if (this.selected && this.chosen.length > this.#given.length) {
      const other = square !== this.selected && this.alternatives().has(square);
      this.chosen = [...this.chosen.slice(0, -1), ...(other ? [square] : [])];
    }
    return this.#legal.find(({ squares }) => `${squares}` === `${this.chosen}`)?.move;
  }

  /**
   * The pieces as they stand after the slide that has been chosen so far.
   * @param {Record<string, Piece>} pieces
   */
  preview(pieces) {
    const standing = new Map(Object.entries(pieces));
    shift(standing, this.chosen);
    return standing;
  }
}
