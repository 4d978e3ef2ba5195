/** Set up: any position, by placing and removing pieces. */

import * as api from "../api.js";
import { byId, find, html, onClick, svg } from "../drawing/dom.js";
import { times } from "../drawing/geometry.js";
import { hasHomeRanks, isSliding, pieceName, sprite } from "../drawing/looks.js";
import { readFen, squareName } from "../drawing/notation.js";
import { SIDES } from "../game/seats.js";
import { errorText, headline, offer } from "../messages.js";

/** @import { Place } from "../game/place.js" */
/** @import { Mode, Shown, Table } from "../table.js" */
/** @import { Piece, Position } from "../types.js" */

/** @implements {Mode} */
export class Setup {
  name = "setup";
  /** @type {Map<string, Piece>} */
  #pieces = new Map();
  /** @type {Piece | undefined} What a click places. With none, it only removes. */
  #tool;
  /** Until the person says who moves, the stones do. */
  #isMoverChosen = false;
  /** @type {Position | undefined} What the sketch began from. */
  #origin;
  /** @type {Mode | undefined} */
  #cameFrom;
  #mover = find("setup-mover", HTMLSelectElement);
  #isFirstTurn = find("setup-opening", HTMLInputElement);
  #table;

  /**
   * @param {Table} table
   * @param {Place} place
   * @param {{play: (start: Place) => unknown, analyse: (start: Place) => unknown}} uses
   */
  constructor(table, place, uses) {
    this.#table = table;
    this.place = place;
    this.#mover.onchange = () => {
      this.#isMoverChosen = true;
      this.#draw();
    };
    this.#isFirstTurn.onchange = () => this.#draw();
    onClick("setup-clear", () => this.#arrange(""));
    onClick("setup-reset", () => this.#usual().then(({ fen }) => this.#arrange(fen), explain));
    onClick("setup-play", () => this.#finish(uses.play));
    onClick("setup-analyse", () => this.#finish(uses.analyse));
  }

  takesMoves = () => false;

  /**
   * @param {Mode} from
   * @param {Place} place
   */
  open(from, place) {
    if (from === this) return;
    this.#cameFrom = from;
    this.#table.show(this, place);
  }

  /** @param {Shown} shown */
  present({ position }) {
    offer(["Cancel", () => this.#cameFrom && this.#table.show(this.#cameFrom)]);
    if (position === this.#origin) return this.#draw();
    this.#origin = position;
    /** @type {Piece[]} */
    const pieces = hasHomeRanks(position) ? [...SIDES, "n"] : SIDES;
    byId("tools").replaceChildren(
      ...[...pieces, undefined].map((piece) => this.#toolFor(position, piece)),
    );
    this.#mover.replaceChildren(
      ...SIDES.map((side) => new Option(`${pieceName(position, side)} to move`, side)),
    );
    byId("setup-first-turn").hidden = !hasHomeRanks(position);
    this.#tool = "x";
    this.#arrange(position.fen);
  }

  /**
   * @param {Position} position
   * @param {Piece | undefined} piece
   */
  #toolFor(position, piece) {
    const radio = html("input", { type: "radio", name: "tool" });
    radio.checked = piece === "x";
    radio.onchange = () => (this.#tool = piece);
    const picture = piece
      ? svg("svg", { viewBox: "-.5 -.5 1 1" }, svg("use", { href: sprite(position, piece) }))
      : svg("svg", { class: "icon" }, svg("use", { href: "#icon-close" }));
    return html(
      "label",
      { class: "tile" },
      radio,
      picture,
      piece ? pieceName(position, piece) : "remove",
    );
  }

  /** @param {string} fen Empty for an empty board. */
  #arrange(fen) {
    const { pieces, mover } = readFen(fen);
    this.#pieces = pieces;
    this.#mover.value = mover;
    this.#isMoverChosen = false;
    this.#isFirstTurn.checked = fen.endsWith(" opening");
    this.#draw();
  }

  /** @param {string} square */
  #edit(square) {
    const piece = this.#pieces.get(square) === this.#tool ? undefined : this.#tool;
    const [neutron] = this.#squaresOf("n");
    if (piece === "n") this.#pieces.delete(neutron);
    if (piece) this.#pieces.set(square, piece);
    else this.#pieces.delete(square);
    if (!this.#isMoverChosen && !isSliding({ game: this.place.game.kind })) {
      this.#mover.value = this.#squaresOf("x").length > this.#squaresOf("o").length ? "o" : "x";
    }
    this.#draw();
  }

  /** @param {Piece} wanted */
  #squaresOf(wanted) {
    return [...this.#pieces].filter(([, piece]) => piece === wanted).map(([square]) => square);
  }

  get #fen() {
    const { rows = 0, columns = 0 } = this.#origin ?? {};
    const rank = (/** @type {number} */ row) =>
      times(columns, (file) => this.#pieces.get(squareName(file, rows - 1 - row)) ?? ".").join("");
    const board = times(rows, rank)
      .join("/")
      .replace(/\.+/g, (run) => `${run.length}`);
    return `${board} ${this.#mover.value}${this.#isFirstTurn.checked ? " opening" : ""}`;
  }

  #draw() {
    if (this.#table.shown?.mode !== this) return;
    const { board, position } = this.#table.shown;
    board.sketch(Object.fromEntries(this.#pieces), (square) => this.#edit(square));
    const side = this.#mover.value === "o" ? "o" : "x";
    headline(position, "Click to place or remove pieces", { side, over: false });
    const fen = this.#fen;
    byId("setup-fen").textContent = fen;
    this.#check().then(
      () => fen === this.#fen && explain(""),
      (error) => fen === this.#fen && explain(error),
    );
  }

  #usual() {
    return api.position({ game: this.place.game.kind, fen: null, moves: [], ply: 0 });
  }

  /** Gives the FEN, or null for the usual start, unless the rules refuse it. */
  async #check() {
    const fen = this.#fen;
    const usual = await this.#usual();
    for (const piece of new Set(Object.values(usual.pieces))) {
      const needed = Object.values(usual.pieces).filter((other) => other === piece).length;
      const found = this.#squaresOf(piece).length;
      if (found === needed) continue;
      if (piece === "n") throw new Error("The neutron is missing.");
      throw new Error(`${pieceName(usual, piece)} needs ${needed} pieces, and has ${found}.`);
    }
    await api.position({ game: usual.game, fen, moves: [], ply: 0 }).catch((error) => {
      const named = errorText(error).replace(/^[xo]\b/, (side) =>
        pieceName(usual, side === "x" ? "x" : "o"),
      );
      throw new Error(named);
    });
    return fen === usual.fen ? null : fen;
  }

  /** @param {(start: Place) => unknown} use */
  #finish(use) {
    this.#check().then((fen) => {
      const start = this.#table.keeper.begin(this.place.game.kind, fen);
      start.game.changed();
      use(start);
    }, explain);
  }
}

/** @param {unknown} fault */
function explain(fault) {
  byId("setup-fault").textContent = errorText(fault);
}
