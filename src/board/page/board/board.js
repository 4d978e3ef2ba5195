/** The board: draws a position, and turns clicks, drags and keys into a move. */

import { Cells } from "./cells.js";
import { byId, find } from "../drawing/dom.js";
import { Entry } from "./entry.js";
import { isSliding, pieceName, usesCrossings, usesMarks } from "../drawing/looks.js";
import { Geometry } from "../drawing/geometry.js";
import { merit, scoreText, squaresOf, verdict } from "../drawing/notation.js";
import { Pieces } from "./pieces.js";
import * as shapes from "../drawing/shapes.js";
import { Viewport } from "./viewport.js";

/** @import { Grade, Piece, Position, Score } from "../types.js" */

/**
 * @typedef {object} Listener
 * @property {(move: string) => void} play
 * @property {(square: string, foul: string) => void} foul A forbidden point has been chosen.
 * @property {() => void} entering
 */

/** A result that more squares than this share is not marked, since it would bury the others. */
export const MOST_ALIKE = 12;

/** A board of one game. */
export class Board {
  static viewport = new Viewport();

  entry = new Entry([]);
  /** @type {string[]} */
  #lastMove = [];
  /** @type {string | undefined} */
  #advice;
  /** @type {Map<string, Score>} */
  #values = new Map();
  /** @type {Grade | undefined} */
  #grade;
  #takesMoves = false;
  /** @type {((square: string) => void) | undefined} Takes every click while a position is set up. */
  #edit;
  #position;
  #geometry;
  #pieces;
  #cells;
  #listener;

  /**
   * @param {Position} position
   * @param {boolean} flipped
   * @param {Listener} listener
   */
  constructor(position, flipped, listener) {
    this.#position = position;
    this.#listener = listener;
    this.#geometry = new Geometry(position, flipped);
    this.#pieces = new Pieces(this.#geometry);
    this.#cells = this.#lay();
    Board.viewport.reset(this.#geometry);
  }

  get game() {
    return this.#position.game;
  }

  /**
   * Turns the board round, with all that is on it.
   * @param {boolean} flipped
   */
  face(flipped) {
    if (flipped === this.#geometry.flipped) return;
    this.#geometry = new Geometry(this.#position, flipped);
    this.#pieces = new Pieces(this.#geometry);
    this.#cells = this.#lay(this.#cells.cursor);
    Board.viewport.turn(this.#geometry);
    this.#draw();
  }

  /**
   * A position that is shown again keeps its half-entered move.
   * @param {Position} position
   * @param {{move: string, grade?: Grade}} last
   * @param {boolean} takesMoves
   */
  show(position, last, takesMoves) {
    const isNew =
      position !== this.#position || this.#lastMove.join() !== squaresOf(last.move).join();
    if (isNew || takesMoves !== this.#takesMoves) {
      this.entry = new Entry(takesMoves ? position.legal : []);
    }
    this.#position = position;
    this.#takesMoves = takesMoves;
    this.#lastMove = squaresOf(last.move);
    this.#grade = last.grade;
    this.#advice = this.#edit = undefined;
    this.#values = new Map();
    byId("cells").dataset.mover = position.mover;
    this.#draw();
    if (isNew) this.#reveal(this.#lastMove.at(-1));
  }

  /**
   * Shows pieces that need be no valid position.
   * @param {Record<string, Piece>} pieces
   * @param {(square: string) => void} edit
   */
  sketch(pieces, edit) {
    this.show({ ...this.#position, pieces, ending: null, fouls: {} }, { move: "" }, false);
    this.#edit = edit;
    this.#draw();
  }

  /** @param {Grade | undefined} grade Of the last move. */
  judge(grade) {
    if (grade === this.#grade) return;
    this.#grade = grade;
    this.#draw();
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

  /**
   * Draws the ground, and lays the cells over it.
   * @param {string} [cursor]
   */
  #lay(cursor) {
    const [geometry, position] = [this.#geometry, this.#position];
    const viewBox = `-.5 -.5 ${position.columns} ${position.rows}`;
    find("drawing", SVGElement).setAttribute("viewBox", viewBox);
    find("ground", SVGElement).replaceChildren(...shapes.ground(geometry, position));
    byId("cells").classList.toggle("sliding", isSliding(position));
    byId("gauge").classList.toggle("flipped", geometry.flipped);
    /** @type {import("./cells.js").Listener} */
    const listener = {
      choose: (square) => this.#choose(square),
      cancel: () => this.cancel(),
      look: (square) => this.#reveal(square),
      drag: (square, point) => this.#drag(square, point),
      drop: (from, to) => this.#drop(from, to),
    };
    return new Cells(geometry, listener, cursor);
  }

  /** @param {string | undefined} square */
  #reveal(square) {
    if (square) Board.viewport.reveal(this.#geometry.place(square));
  }

  /** @param {string} square */
  #choose(square) {
    const foul = this.#position.fouls[square];
    if (this.#edit) return this.#edit(square);
    if (!this.#takesMoves) return;
    if (foul) return this.#listener.foul(square, foul);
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
      const foul = this.#position.fouls[square];
      const tip = foul && `forbidden: ${foul}`;
      const notes = [
        square,
        piece ? pieceName(this.#position, piece) : "empty",
        tip,
        square === selected ? "selected" : movable.has(square) && "can move",
        selected && options.has(square) && "legal move",
        values.has(square) && scoreText(values.get(square)),
        square === this.#lastMove.at(-1) && "last move",
        this.#winningSquares.includes(square) && "winning",
      ];
      const open = Boolean(this.#edit) || options.has(square) || movable.has(square);
      return { label: notes.filter(Boolean).join(", "), open, tip };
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
    for (const alike of Map.groupBy(best, ([, score]) => verdict(score)).values()) {
      if (alike.length <= MOST_ALIKE) continue;
      for (const [square] of alike) if (square !== this.#advice) best.delete(square);
    }
    return best;
  }

  get #endedByFoul() {
    return this.#position.ending?.reason.startsWith("foul") ?? false;
  }

  get #winningSquares() {
    return this.#endedByFoul ? [] : (this.#position.ending?.squares ?? []);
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
    const badges = shapes.gradeBadge(geometry, this.#lastMove.at(-1), this.#grade);
    const isPlain = isSliding(this.#position) || usesMarks(this.#position) || badges.length > 0;
    const dotted = isPlain || this.#endedByFoul ? [] : this.#lastMove;
    const advised = squaresOf(this.#advice);
    const departs = this.entry.midway && advised[1] !== this.entry.chosen[1];
    const fouls = this.#endedByFoul ? this.#lastMove : Object.keys(this.#position.fouls);
    return [
      ...shapes.winningLine(geometry, this.#winningSquares),
      ...dotted.map((square) => shapes.disc(geometry, square, "newest", 0.12)),
      ...fouls.map((square) => shapes.foulCross(geometry, square)),
      ...(this.#advice && !departs ? shapes.advice(geometry, this.#advice) : []),
      ...[...values].map(([square, score]) => shapes.valueBadge(geometry, square, score)),
      ...badges,
    ];
  }
}
