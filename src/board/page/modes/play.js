/** Play: a game between people, engines or one of each. */

import * as api from "../api.js";
import { enable, onClick } from "../drawing/dom.js";
import { isSliding, pieceName } from "../drawing/looks.js";
import * as seating from "../game/seats.js";
import {
  noteStones,
  setStage,
  swap2Choices,
  swap2Task,
  swap2Turn,
  takeColour,
} from "../game/swap2.js";
import { complain, endingText, headline, offer } from "../messages.js";
import { Players } from "../panels/players.js";

/** @import { Game, MoveNode } from "../game/game.js" */
/** @import { Place } from "../game/place.js" */
/** @import { Offer } from "../messages.js" */
/** @import { Mode, Shown, Table } from "../table.js" */
/** @import { Position, Seats, Settings, Side } from "../types.js" */

/** The least time for an engine's move in milliseconds, so that the eye can follow the game. */
const PACE = 450;

/** @implements {Mode} */
export class Play {
  name = "play";
  #paused = false;
  /** @type {MoveNode | undefined} Where an engine may move although the line goes on. */
  #resumedAt;
  /** Aborts when the board moves on. */
  #visit = new AbortController().signal;
  #hinting = new AbortController();
  #table;
  #engines;
  #players;

  /**
   * @param {Table} table
   * @param {Settings} settings
   * @param {Place} place
   */
  constructor(table, { engines }, place) {
    this.#table = table;
    this.#engines = engines;
    this.#players = new Players(engines, (side) => this.#reseat(side));
    this.place = place;
    onClick("hint", () => this.#hint());
  }

  lengthens = () => true;

  /** @param {Position} position */
  takesMoves(position) {
    return this.#playerAt(this.place.ply, position.mover).engine === null;
  }

  /**
   * @param {number} ply
   * @param {Side} mover
   */
  stopsAt(ply, mover) {
    return this.#playerAt(ply, mover).engine === null || this.#people === 0;
  }

  /**
   * @param {Place} from
   * @param {Place} to
   */
  played(from, to) {
    noteStones(from.game, from.ply, to.ply - from.ply);
    this.#resumedAt = to.node;
    const { game, line, isOnMainLine } = to;
    if (!game.play) return;
    game.play.variation = isOnMainLine ? undefined : line;
    game.changed();
  }

  /**
   * Starts a new game, with a person's pieces at the near edge.
   * @param {{kind: string, fen: string | null}} start
   * @param {Seats} seats
   * @param {boolean} swap2
   */
  begin({ kind, fen }, seats, swap2) {
    const place = this.#table.keeper.begin(kind, fen);
    this.#seat(place.game, structuredClone(seats));
    if (swap2) setStage(place.game, "open");
    seating.rememberSeats(seats);
    this.#table.face(isSliding({ game: kind }) && `${seating.peopleIn(seats)}` === "o");
    return this.takeUp(place);
  }

  /**
   * Plays on from a place.
   * @param {Place} place
   */
  takeUp(place) {
    this.#paused = false;
    this.#resumedAt = place.node;
    return this.#table.show(this, place);
  }

  /**
   * @param {Shown} shown
   * @param {AbortSignal} signal
   */
  present({ place, position, still }, signal) {
    const isResumed = place.node === this.#resumedAt;
    const waits = this.#paused || still || (place.ply < place.length && !isResumed);
    if (!isResumed) this.#resumedAt = undefined;
    this.#visit = signal;
    this.#players.show(this.#seats, position);
    enable("hint", false);
    if (position.ending) {
      headline(position, endingText(position, position.ending));
      offer(["Rematch", () => this.#again(true)], ["Play again", () => this.#again(false)]);
    } else if (this.takesMoves(position)) {
      this.entering();
    } else if (waits) {
      headline(position, `Paused: ${pieceName(position, position.mover)} to move`);
      offer(["Resume", () => this.takeUp(this.place)]);
    } else {
      if (this.#people === 0) offer(["Pause", () => this.#pause()]);
      this.#think(position, signal);
    }
  }

  entering() {
    if (!this.#table.shown) return;
    const { position, board } = this.#table.shown;
    const negotiates = swap2Turn(this.place.game, this.place.ply) !== undefined;
    this.#hinting.abort();
    enable("hint", !negotiates);
    if (negotiates) return this.#negotiate(position);
    const { selected, midway } = board.entry;
    const who = this.#people === 1 ? "Your move" : pieceName(position, position.mover);
    let task = selected ? "choose where it stops" : "choose a piece";
    if (!isSliding(position)) task = "choose a cell";
    else if (selected && !midway && position.pieces[selected] === "n") task = "slide the neutron";
    else if (!selected && position.family === "neutron")
      task = `${midway ? "now " : ""}slide a soldier`;
    headline(position, `${who}: ${task}`);
    offer();
  }

  /** A game that was never played here gets this tab's players. */
  get #seats() {
    const { game } = this.place;
    const seats = game.play?.seats ?? this.#seat(game, seating.usualSeats());
    for (const player of Object.values(seats)) {
      if (player.engine !== null && player.engine >= this.#engines.length) player.engine = 0;
    }
    return seats;
  }

  get #people() {
    return seating.peopleIn(this.#seats).length;
  }

  /**
   * @param {number} ply
   * @param {Side} mover
   */
  #playerAt(ply, mover) {
    return this.#seats[swap2Turn(this.place.game, ply)?.seat ?? mover];
  }

  /**
   * @param {Game} game
   * @param {Seats} seats
   */
  #seat(game, seats) {
    game.play = { seats, swap2: null };
    if (!game.details.players.some(Boolean)) {
      const name = (/** @type {Side} */ side) => seating.nameOf(seats[side], this.#engines);
      const now = new Date();
      const local = new Date(now.getTime() - now.getTimezoneOffset() * 60_000);
      game.details.players = seating.SIDES.map(name);
      game.details.date ||= local.toISOString().slice(0, 10);
    }
    game.changed();
    return seats;
  }

  /** @param {Side} side Whose player has been changed. */
  #reseat(side) {
    const { game } = this.place;
    const name = seating.nameOf(this.#seats[side], this.#engines);
    if (!game.details.result) game.details.players[seating.SIDES.indexOf(side)] = name;
    game.changed();
    seating.rememberSeats(this.#seats);
    this.#paused = false;
    this.#table.refresh();
  }

  /** @param {boolean} swaps Under Swap2, whether the other player opens. */
  #again(swaps) {
    const { game } = this.place;
    const swap2 = game.play?.swap2;
    const changesSeats = swaps !== (swap2?.opener === "o");
    this.begin(game, changesSeats ? seating.swapped(this.#seats) : this.#seats, Boolean(swap2));
  }

  #pause() {
    this.#paused = true;
    this.#table.refresh();
  }

  /**
   * Tells a person what Swap2 asks of them.
   * @param {Position} position
   */
  #negotiate(position) {
    const { game, ply } = this.place;
    /** @type {(choice: Offer) => Offer} */
    const andPlayOn = ([label, choose]) => [
      label,
      () => {
        if (this.#visit.aborted) return;
        choose();
        this.takeUp(this.place);
      },
    ];
    headline(position, swap2Task(game, ply, this.#people));
    offer(...swap2Choices(game, ply).map(andPlayOn));
  }

  /**
   * @param {Position} position
   * @param {AbortSignal} signal
   */
  async #think(position, signal) {
    const { game, line, ply } = this.place;
    const [player, turn] = [this.#playerAt(ply, position.mover), swap2Turn(game, ply)];
    const engine = player.engine ?? 0;
    const swap2 = turn?.task === "choose" || (turn?.task === "open" && ply === 0);
    const order = { engine, strength: seating.strengthOf(player), swap2 };
    headline(position, `${this.#engines[engine]} is thinking…`, { busy: true });
    try {
      const pace = new Promise((resolve) => setTimeout(resolve, PACE));
      const answer = await api.search(line, order, signal);
      await pace;
      if (signal.aborted) return;
      if (turn && answer === "swap") {
        takeColour(game, turn.seat, "x");
        this.takeUp(this.place);
      } else {
        this.#table.play(...(swap2 ? answer.split(",") : [answer]));
      }
    } catch (error) {
      if (signal.aborted) return;
      headline(position, `${this.#engines[engine]} could not move`);
      offer(["Resume", () => this.takeUp(this.place)]);
      complain(error, () => this.takeUp(this.place));
    }
  }

  /** Half-way through a turn, the hint is for the half that is left. */
  async #hint() {
    if (!this.#table.shown) return;
    const { position, board } = this.#table.shown;
    const among = board.entry.midway ? board.entry.completions() : [];
    this.#hinting = new AbortController();
    const signal = AbortSignal.any([this.#visit, this.#hinting.signal]);
    enable("hint", false);
    headline(position, "Looking for a hint…", { busy: true });
    try {
      const order = { engine: 0, strength: { level: "full" }, among };
      const move = await api.search(this.place.line, order, signal);
      const departs = among.length > 0 && !among.includes(move);
      board.advise(move);
      board.revealMove(move);
      headline(position, departs ? `Hint: take that back, and play ${move}` : `Hint: ${move}`);
      offer(["Play it", () => this.#table.play(move)]);
      enable("hint", true);
    } catch (error) {
      if (signal.aborted) return;
      this.entering();
      complain(error, () => this.#hint());
    }
  }
}
