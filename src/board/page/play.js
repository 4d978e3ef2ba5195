/** Play: a game between people, engines or one of each. */

import * as api from "./api.js";
import { enable, onClick } from "./drawing/dom.js";
import { isSliding, pieceName } from "./drawing/looks.js";
import { complain, endingText, headline, offer } from "./messages.js";
import { newLine } from "./games.js";
import { Players } from "./players.js";
import { recall } from "./storage.js";

/** @import { Table } from "./table.js" */
/** @import { Line, Mode, Position, Settings, Side } from "./types.js" */

/** The least time for an engine's move in milliseconds, so that the eye can follow the game. */
const PACE = 450;

/** @implements {Mode} */
export class Play {
  name = "play";
  #paused = false;
  /** @type {AbortSignal | undefined} */
  #signal;
  #table;
  #players;

  /**
   * @param {Table} table
   * @param {Settings} settings
   */
  constructor(table, settings) {
    this.#table = table;
    this.#players = new Players(settings.engines, () => this.#pause(false));
    this.line = recall(this.name, newLine(settings.game));
    onClick("hint", () => this.#hint());
  }

  /** @param {Position} position */
  takesMoves(position) {
    return this.#players.isPerson(position.mover);
  }

  /** @param {Side} side */
  stopsAt(side) {
    return this.#players.isPerson(side) || this.#players.people === 0;
  }

  /**
   * Starts a game, or takes one up at the line's position.
   * @param {Line} line
   */
  start(line) {
    this.#paused = false;
    return this.#table.show(this, { ...line, moves: line.moves.slice(0, line.ply) });
  }

  /**
   * @param {Position} position
   * @param {AbortSignal} signal
   */
  present(position, signal) {
    this.#signal = signal;
    this.#players.show(position);
    enable("hint", !position.ending && this.takesMoves(position));
    if (position.ending) {
      headline(position, endingText(position, position.ending));
      offer("Play again", () => this.start(newLine(position.game)));
    } else if (this.takesMoves(position)) {
      this.entering();
    } else if (this.#paused || this.line.ply < this.line.moves.length) {
      headline(position, `Paused: ${pieceName(position, position.mover)} to move`);
      offer("Resume", () => this.start(this.line));
    } else {
      if (this.#players.people === 0) offer("Pause", () => this.#pause(true));
      this.#think(position, signal);
    }
  }

  entering() {
    if (!this.#table.shown) return;
    const { position, board } = this.#table.shown;
    const { selected, midway } = board.entry;
    const who = this.#players.people === 1 ? "Your move" : pieceName(position, position.mover);
    let task = selected ? "choose where it stops" : "choose a piece";
    if (!isSliding(position)) task = "choose a cell";
    else if (selected && !midway && position.pieces[selected] === "n") task = "slide the neutron";
    else if (!selected && position.family === "neutron")
      task = `${midway ? "now " : ""}slide a soldier`;
    headline(position, `${who}: ${task}`);
  }

  /** @param {boolean} paused */
  #pause(paused) {
    this.#paused = paused;
    this.#table.refresh();
  }

  /**
   * @param {Position} position
   * @param {AbortSignal} signal
   */
  async #think(position, signal) {
    const { engine, name } = this.#players.engine(position.mover);
    const strength = this.#players.strength(position.mover);
    headline(position, `${name} is thinking…`, { busy: true });
    try {
      const pace = new Promise((resolve) => setTimeout(resolve, PACE));
      const move = await api.search(this.line, { engine, strength }, signal);
      await pace;
      if (!signal.aborted) this.#table.play(move);
    } catch (error) {
      if (signal.aborted) return;
      headline(position, `${name} could not move`);
      offer("Resume", () => this.start(this.line));
      complain(error, () => this.start(this.line));
    }
  }

  async #hint() {
    const signal = this.#signal;
    if (!this.#table.shown || !signal) return;
    const { position, board } = this.#table.shown;
    board.cancel();
    enable("hint", false);
    headline(position, "Looking for a hint…", { busy: true });
    try {
      const move = await api.search(this.line, { engine: 0, strength: { level: "full" } }, signal);
      board.advise(move);
      board.revealMove(move);
      headline(position, `Hint: ${move}`);
      offer("Play it", () => this.#table.play(move));
    } catch (error) {
      if (signal.aborted) return;
      this.entering();
      complain(error, () => this.#hint());
    }
    enable("hint", true);
  }
}
