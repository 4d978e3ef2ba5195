/** What the modes share: the board, the move list, and stepping through a game. */

import * as api from "./api.js";
import { Board } from "./board/board.js";
import { byId, enable, onClick } from "./drawing/dom.js";
import { pieceName } from "./drawing/looks.js";
import { moverAt, opponent } from "./drawing/notation.js";
import { Place } from "./game/place.js";
import { complain, dismiss, inform, offer, speak } from "./messages.js";
import { recall, remember } from "./storage.js";

/** @import { Game } from "./game/game.js" */
/** @import { Keeper } from "./game/keeper.js" */
/** @import { Position, Side } from "./types.js" */

/**
 * Play, Analyse, Review, Replay or Set up.
 * @typedef {object} Mode
 * @property {string} name
 * @property {Place} place
 * @property {(shown: Shown, signal: AbortSignal) => void} present Fills in the mode's part of the
 *   page. The signal aborts when the board moves on.
 * @property {(position: Position) => boolean} takesMoves
 * @property {(game: Game) => boolean} [lengthens] Whether its moves carry the main line on.
 * @property {(from: Place, to: Place) => void} [played]
 * @property {() => void} [entering] A move has been begun on the board, or taken back.
 * @property {(ply: number, mover: Side) => boolean} [stopsAt] Whether undo and redo stop there.
 * @property {() => void} [leave]
 */

/**
 * @typedef {object} Shown
 * @property {Mode} mode
 * @property {Place} place
 * @property {Position} position
 * @property {Board} board
 * @property {boolean} still Whether nothing may move until the person says so.
 */

export class Table {
  /** @type {Shown | undefined} */
  shown;
  /** @type {((shown: Shown) => void)[]} Told when the board or its game has changed. */
  watchers = [];
  /** @type {{mode: Mode, place: Place} | undefined} What will be shown once the server answers. */
  #wanted;
  /** @type {Promise<unknown> | undefined} A move that the server has yet to judge. */
  #playing;
  #visit = new AbortController();
  #flipped = recall("flipped", false);

  /** @param {Keeper} keeper */
  constructor(keeper) {
    this.keeper = keeper;
    keeper.onNews = () => this.#tellWatchers();
    onClick("first", () => this.go((place) => place.at(0)));
    onClick("undo", () => this.shown?.board.cancel() || this.#step(-1));
    onClick("redo", () => this.#step(1));
    onClick("last", () => this.go((place) => place.at(Infinity)));
    onClick("flip", () => this.face(!this.#flipped));
  }

  /** What is shown, or is about to be. */
  get latest() {
    return this.#wanted ?? this.shown;
  }

  /**
   * Puts a place on the board, or the one that some moves lead to from it. If the server refuses
   * that or is away, what stood there is kept.
   * @param {Mode} mode
   * @param {Place} from
   * @param {{moves?: string[], still?: boolean}} manner
   * @returns {Promise<boolean>} Whether it is now shown.
   */
  async show(mode, from = mode.place, manner = {}) {
    const { moves = [], still = false } = manner;
    const wanted = { mode, place: from.mended() };
    const { game, node, line, ply } = wanted.place;
    this.#wanted = wanted;
    this.#visit.abort();
    byId("cells").ariaBusy = "true";
    const played = [...line.moves.slice(0, ply), ...moves];
    const position = await api
      .position({ ...line, moves: played, ply: played.length })
      .catch((/** @type {Error} */ error) => error);
    let { place } = wanted;
    if (moves.length > 0 && !(position instanceof Error)) {
      place = Place.of(game, game.add(node, moves, mode.lengthens?.(game) ?? false));
      mode.played?.(wanted.place, place);
    }
    if (this.#wanted !== wanted) return false;
    this.#wanted = undefined;
    if (position instanceof Error) {
      this.shown?.board.cancel();
      this.refresh(true);
      complain(position, () => this.show(mode, from, manner));
    } else {
      dismiss();
      this.#draw({ mode, place, position, still });
      announce(place, position);
    }
    byId("cells").ariaBusy = "false";
    return !(position instanceof Error);
  }

  /** Presents the same position again, since a setting has changed. */
  refresh(still = false) {
    if (this.shown && !this.#wanted) this.#draw({ ...this.shown, still });
  }

  /** @param {...string} moves To play from the board's position. */
  play(...moves) {
    if (!this.shown || this.#wanted) return;
    const playing = this.show(this.shown.mode, this.shown.place, { moves }).then(() => {
      if (this.#playing === playing) this.#playing = undefined;
    });
    this.#playing = playing;
  }

  /**
   * Acts on the latest place, once a move that is on its way has arrived.
   * @param {(latest: {mode: Mode, place: Place}) => unknown} action
   */
  withLatest(action) {
    const act = () => this.latest && action(this.latest);
    if (this.#playing) this.#playing.then(act);
    else act();
  }

  /** @param {(latest: Place, mode: Mode) => Place | undefined} choose */
  go(choose) {
    this.withLatest(({ mode, place }) => {
      const next = choose(place, mode);
      if (next) this.show(mode, next);
    });
  }

  /** @param {boolean} flipped */
  face(flipped) {
    this.#flipped = flipped;
    remember("flipped", flipped);
    this.shown?.board.face(flipped);
  }

  /** @param {1 | -1} direction */
  #step(direction) {
    this.go((place, mode) => this.#nextStop(place, mode, direction));
  }

  /**
   * @param {Place} place
   * @param {Mode} mode
   * @param {1 | -1} direction
   */
  #nextStop(place, mode, direction) {
    const position = this.shown?.position ?? { first_mover: "x" };
    for (let ply = place.ply + direction; ply >= 0 && ply <= place.length; ply += direction) {
      const stops = mode.stopsAt?.(ply, moverAt(position, ply)) ?? true;
      if (stops || ply === place.length) return place.at(ply);
    }
    return undefined;
  }

  /** @param {Omit<Shown, "board">} scene */
  #draw({ mode, place, position, still }) {
    mode.place = place;
    const isNewMode = mode !== this.shown?.mode;
    if (isNewMode) this.shown?.mode.leave?.();
    if (isNewMode) showPartsOf(mode);
    const board = this.#boardFor(position);
    this.shown = { mode, place, position, board, still };
    if (position.ending && place.node === place.game.end) {
      const { winner } = position.ending;
      place.game.conclude(winner ? (winner === "x" ? "p1win" : "p2win") : "draw");
    }
    board.show(position, place.node, mode.takesMoves(position));
    this.#enableSteps();
    this.#visit.abort();
    this.#visit = new AbortController();
    offer();
    mode.present(this.shown, this.#visit.signal);
    this.keeper.mark(mode.name, place);
    remember("mode", mode.name);
    this.#tellWatchers();
  }

  #tellWatchers() {
    for (const watcher of this.watchers) if (this.shown) watcher(this.shown);
  }

  /** @param {Position} position */
  #boardFor(position) {
    if (this.shown?.board.game === position.game) return this.shown.board;
    return new Board(position, this.#flipped, {
      play: (move) => this.play(move),
      foul: (square, foul) => {
        const warning = `${square} is forbidden to Black: ${foul}. Playing it loses the game.`;
        inform(warning, ["Play it anyway", () => this.play(square)]);
      },
      entering: () => {
        this.#enableSteps();
        this.shown?.mode.entering?.();
      },
    });
  }

  #enableSteps() {
    if (!this.shown) return;
    const { mode, place, board } = this.shown;
    enable("first", place.ply > 0);
    enable("undo", board.entry.midway || this.#nextStop(place, mode, -1) !== undefined);
    enable("redo", place.ply < place.length);
    enable("last", place.ply < place.length);
  }
}

/** @param {Mode} mode */
function showPartsOf({ name }) {
  for (const part of document.querySelectorAll("[data-modes]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-modes")?.split(" ").includes(name));
  }
  document.querySelector("header [aria-current]")?.removeAttribute("aria-current");
  byId(`to-${name}`).ariaCurrent = "page";
  const undoes = name === "play" || name === "analyse";
  byId("undo-label").textContent = undoes ? "Undo" : "Back";
  byId("redo-label").textContent = undoes ? "Redo" : "Forward";
  byId("panel").scrollTop = 0;
  Board.viewport.layOut();
}

/**
 * @param {Place} place
 * @param {Position} position
 */
function announce({ node }, position) {
  const mover = pieceName(position, opponent(position.mover));
  speak(node.parent ? `${mover} played ${node.move}` : "Starting position");
}
