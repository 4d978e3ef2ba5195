/** The board: draws a position, and turns clicks, drags and keys into a move. */

import { Cells } from "./cells.js";
import { byId, find } from "./drawing/dom.js";
import { Entry } from "./entry.js";
import { isSliding, pieceName, usesCrossings, usesMarks } from "./drawing/looks.js";
import { Geometry } from "./drawing/geometry.js";
import { merit, scoreText, squaresOf, verdict } from "./drawing/notation.js";
import { Pieces } from "./pieces.js";
import * as shapes from "./drawing/shapes.js";
import { Viewport } from "./viewport.js";

/** @import { Position, Score } from "./types.js" */

/** A board of one game, seen from one side. */
export class Board {
  static viewport = new Viewport();

  entry = new Entry([]);
  /** @type {string[]} */
  #lastMove = [];
  /** @type {string | undefined} */
  #advice;
  /** @type {Map<string, Score>} */
  #values = new Map();
  #position;
  #geometry;
  #pieces;
  #cells;
  #listener;

  /**
   * @param {Position} position
   * @param {boolean} flipped
   * @param {{play: (move: string) => void, entering: () => void}} listener
   */
  constructor(position, flipped, listener) {
    const geometry = new Geometry(position, flipped);
    this.#position = position;
    this.#geometry = geometry;
    this.#listener = listener;
    this.#pieces = new Pieces(geometry);
    this.#cells = new Cells(geometry, {
      choose: (square) => this.#choose(square),
      cancel: () => this.cancel(),
      look: (square) => this.#reveal(square),
      drag: (square, point) => this.#drag(square, point),
      drop: (from, to) => this.#drop(from, to),
    });
    const viewBox = `-.5 -.5 ${position.columns} ${position.rows}`;
    find("drawing", SVGElement).setAttribute("viewBox", viewBox);
    find("ground", SVGElement).replaceChildren(...shapes.ground(geometry, position));
    byId("cells").classList.toggle("sliding", isSliding(position));
    byId("gauge").classList.toggle("flipped", flipped);
    Board.viewport.reset(geometry);
  }

  /**
   * @param {Position} position
   * @param {boolean} flipped
   */
  suits(position, flipped) {
    return position.game === this.#position.game && flipped === this.#geometry.flipped;
  }

  /**
   * @param {Position} position
   * @param {string | undefined} lastMove
   * @param {boolean} takesMoves
   */
  show(position, lastMove, takesMoves) {
    this.#position = position;
    this.#lastMove = squaresOf(lastMove);
    this.#advice = undefined;
    this.#values = new Map();
    this.entry = new Entry(takesMoves ? position.legal : []);
    byId("cells").dataset.mover = position.mover;
    this.#draw();
    this.#reveal(this.#lastMove.at(-1));
  }

  /**
   * Shows a move to consider, and the proven values of any moves.
   * @param {string | undefined} move
   * @param {Map<string, Score>} values
   */
  advise(move, values = new Map()) {
    if (move === this.#advice && values.size === 0 && this.#values.size === 0) return;
    this.#advice = move;
    this.#values = values;
    this.#draw();
  }

  /** @param {string} move */
  revealMove(move) {
    this.#reveal(squaresOf(move).at(-1));
  }

  /** Takes back a half-entered move, and says whether there was one. */
  cancel() {
    const begun = this.entry.reset();
    if (begun) this.#entered();
    return begun;
  }

  /** @param {string | undefined} square */
  #reveal(square) {
    if (square) Board.viewport.reveal(this.#geometry.place(square));
  }

  /** @param {string} square */
  #choose(square) {
    if (this.entry.alternatives().size === 0) return;
    const move = this.entry.choose(square);
    if (move) this.#listener.play(move);
    else this.#entered();
  }

  #entered() {
    this.#draw();
    this.#listener.entering();
  }

  /**
   * @param {string} square
   * @param {{x: number, y: number}} point
   */
  #drag(square, point) {
    if (this.entry.selected !== square) {
      if (!isSliding(this.#position) || !this.entry.alternatives().has(square)) return false;
      this.#choose(square);
    }
    this.#pieces.hold(square, point);
    return true;
  }

  /**
   * @param {string} from
   * @param {string | undefined} to
   */
  #drop(from, to) {
    const lands = to !== undefined && this.entry.selected === from && this.entry.options().has(to);
    this.#pieces.hold(from);
    if (lands) this.#choose(to);
  }

  #draw() {
    const { selected } = this.entry;
    const options = this.entry.options();
    const movable = isSliding(this.#position) ? this.entry.alternatives() : new Map();
    const pieces = this.entry.preview(this.#position.pieces);
    const values = this.#bestValues(options);
    this.#pieces.arrange(this.#position, pieces);
    find("under", SVGElement).replaceChildren(...this.#marksUnder([...movable.keys()]));
    find("over", SVGElement).replaceChildren(...this.#marksOver(values));
    this.#cells.update((square) => {
      const piece = pieces.get(square);
      const notes = [
        square,
        piece ? pieceName(this.#position, piece) : "empty",
        square === selected ? "selected" : movable.has(square) && "can move",
        selected && options.has(square) && "legal move",
        values.has(square) && scoreText(values.get(square)),
        square === this.#lastMove.at(-1) && "last move",
        this.#position.ending?.squares.includes(square) && "winning",
      ];
      const open = options.has(square) || movable.has(square);
      return { label: notes.filter(Boolean).join(", "), open };
    });
  }

  /**
   * The proven value of choosing each square: that of the best move that it leads to.
   * @param {Map<string, string[]>} options
   */
  #bestValues(options) {
    /** @type {Map<string, Score>} */
    const best = new Map();
    for (const [square, moves] of options) {
      const scores = moves.flatMap((move) => this.#values.get(move) ?? []);
      const [score] = scores.sort((a, b) => merit(b) - merit(a));
      if (scores.length === moves.length || verdict(score) === "win") best.set(square, score);
    }
    return best;
  }

  /** @param {string[]} movable */
  #marksUnder(movable) {
    const geometry = this.#geometry;
    const { selected, chosen, midway } = this.entry;
    const trail = midway ? chosen.slice(0, 2) : this.#lastMove;
    const tinted = usesCrossings(this.#position) ? [] : [...new Set(trail)];
    const targets = selected ? [...this.entry.options().keys()] : [];
    return [
      ...tinted.map((square) => shapes.tint(geometry, square, "trail")),
      ...(selected ? [shapes.tint(geometry, selected, "selected")] : []),
      ...movable.map((square) => shapes.disc(geometry, square, "movable", 0.435)),
      ...targets.map((square) => shapes.disc(geometry, square, "target", 0.13)),
    ];
  }

  /** @param {Map<string, Score>} values */
  #marksOver(values) {
    const geometry = this.#geometry;
    const dotted = isSliding(this.#position) || usesMarks(this.#position) ? [] : this.#lastMove;
    const advised = squaresOf(this.#advice);
    const departs = this.entry.midway && advised[1] !== this.entry.chosen[1];
    return [
      ...shapes.winningLine(geometry, this.#position.ending?.squares ?? []),
      ...dotted.map((square) => shapes.disc(geometry, square, "newest", 0.12)),
      ...(this.#advice && !departs ? shapes.advice(geometry, this.#advice) : []),
      ...[...values].map(([square, score]) => shapes.valueBadge(geometry, square, score)),
    ];
  }
}
