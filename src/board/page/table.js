/** What the three modes share: the board, the move list, and stepping through a game. */

import * as api from "./api.js";
import { Board } from "./board.js";
import { byId, enable, onClick } from "./drawing/dom.js";
import { gameTitle, rulesText } from "./games.js";
import { pieceName } from "./drawing/looks.js";
import { complain, dismiss, offer, speak } from "./messages.js";
import { MoveList } from "./moves.js";
import { moverAt, opponent } from "./drawing/notation.js";
import { recall, remember } from "./storage.js";

/** @import { Line, Mode, Position } from "./types.js" */
/** @typedef {{mode: Mode, line: Line, position: Position, board: Board}} Shown */

export class Table {
  /** @type {Shown | undefined} */
  shown;
  /** @type {{mode: Mode, line: Line} | undefined} What will be shown once the server answers. */
  #wanted;
  #visit = new AbortController();
  #flipped = recall("flipped", false);
  #moveList = new MoveList((ply) => this.goTo(ply));

  constructor() {
    onClick("first", () => this.goTo(0));
    onClick("undo", () => this.shown?.board.cancel() || this.#step(-1));
    onClick("redo", () => this.#step(1));
    onClick("last", () => this.goTo(Infinity));
    onClick("flip", () => this.#flip());
  }

  /**
   * Puts a line on the board. If the server refuses it or is away, what stood there is kept.
   * @param {Mode} mode
   * @param {Line} line
   * @returns {Promise<boolean>} Whether the line is now shown.
   */
  async show(mode, line = mode.line) {
    const wanted = { mode, line };
    this.#wanted = wanted;
    this.#visit.abort();
    byId("cells").ariaBusy = "true";
    const position = await api.position(line).catch((/** @type {Error} */ error) => error);
    if (this.#wanted !== wanted) return false;
    this.#wanted = undefined;
    if (position instanceof Error) {
      this.shown?.board.cancel();
      complain(position, () => this.show(mode, line));
    } else {
      dismiss();
      mode.line = { ...line, game: position.game };
      remember(mode.name, mode.line);
      remember("mode", mode.name);
      this.#draw(mode, position);
      announce(line, position);
    }
    byId("cells").ariaBusy = "false";
    return !(position instanceof Error);
  }

  /** Presents the same position again, since a setting has changed. */
  refresh() {
    if (this.shown && !this.#wanted) this.#draw(this.shown.mode, this.shown.position);
  }

  /**
   * Plays a move at the board's position. Later moves are kept if it is the one that came next.
   * @param {string} move
   */
  play(move) {
    if (!this.shown || this.#wanted) return;
    const { mode, line } = this.shown;
    const follows = mode.name === "analyse" && line.moves[line.ply] === move;
    const moves = follows ? line.moves : [...line.moves.slice(0, line.ply), move];
    this.show(mode, { ...line, moves, ply: line.ply + 1 });
  }

  /** @param {number} ply */
  goTo(ply) {
    const latest = this.#wanted ?? this.shown;
    if (!latest) return;
    this.show(latest.mode, { ...latest.line, ply: Math.min(ply, latest.line.moves.length) });
  }

  /** @param {1 | -1} direction */
  #step(direction) {
    const ply = this.#nextStop(direction);
    if (ply !== undefined) this.goTo(ply);
  }

  /** @param {1 | -1} direction */
  #nextStop(direction) {
    if (!this.shown) return undefined;
    const { position } = this.shown;
    const { mode, line } = this.#wanted ?? this.shown;
    const end = line.moves.length;
    return [line.ply + direction, line.ply + 2 * direction].find(
      (ply) => ply >= 0 && ply <= end && (ply === end || mode.stopsAt(moverAt(position, ply))),
    );
  }

  #flip() {
    this.#flipped = !this.#flipped;
    remember("flipped", this.#flipped);
    this.refresh();
  }

  /**
   * @param {Mode} mode
   * @param {Position} position
   */
  #draw(mode, position) {
    const { line } = mode;
    if (mode !== this.shown?.mode) showPartsOf(mode);
    const board = this.#boardFor(position);
    this.shown = { mode, line, position, board };
    board.show(position, line.moves[line.ply - 1], mode.takesMoves(position));
    this.#moveList.show(line, position);
    byId("game-title").textContent = gameTitle(position);
    byId("rules").textContent = rulesText(position);
    byId("fen").textContent = position.fen;
    this.#enableSteps();
    this.#visit.abort();
    this.#visit = new AbortController();
    offer();
    mode.present(position, this.#visit.signal);
  }

  /** @param {Position} position */
  #boardFor(position) {
    if (this.shown?.board.suits(position, this.#flipped)) return this.shown.board;
    return new Board(position, this.#flipped, {
      play: (move) => this.play(move),
      entering: () => {
        this.#enableSteps();
        this.shown?.mode.entering?.();
      },
    });
  }

  #enableSteps() {
    if (!this.shown) return;
    const { line, board } = this.shown;
    enable("first", line.ply > 0);
    enable("undo", board.entry.midway || this.#nextStop(-1) !== undefined);
    enable("redo", line.ply < line.moves.length);
    enable("last", line.ply < line.moves.length);
  }
}

/** @param {Mode} mode */
function showPartsOf({ name }) {
  for (const part of document.querySelectorAll("[data-modes]")) {
    part.toggleAttribute("hidden", part.getAttribute("data-modes") !== name);
  }
  document.querySelector("nav [aria-current]")?.removeAttribute("aria-current");
  byId(`to-${name}`).ariaCurrent = "page";
  byId("undo-label").textContent = name === "replay" ? "Back" : "Undo";
  byId("redo-label").textContent = name === "replay" ? "Forward" : "Redo";
  byId("exchange").toggleAttribute("open", name === "analyse");
  Board.viewport.layOut();
}

/**
 * @param {Line} line
 * @param {Position} position
 */
function announce({ moves, ply }, position) {
  const mover = pieceName(position, opponent(position.mover));
  speak(ply > 0 ? `${mover} played ${moves[ply - 1]}` : "Starting position");
}
