/** Analyse: an engine's best lines for the position on the board, and proven values. */

import * as api from "../api.js";
import { find } from "../drawing/dom.js";
import { pieceName } from "../drawing/looks.js";
import { merit, movesToWin, opponent, verdict } from "../drawing/notation.js";
import { complain, endingText, headline, offer } from "../messages.js";
import { connectEngines, explain, setGauge, showLines } from "../panels/lines.js";
import { recall, remember } from "../storage.js";

/** @import { Game } from "../game/game.js" */
/** @import { Place } from "../game/place.js" */
/** @import { Mode, Shown, Table } from "../table.js" */
/** @import { Position, Progress, Score, Settings, Variation } from "../types.js" */

/** A position is searched for this many milliseconds, so that a forgotten tab goes quiet. */
const SEARCH_TIME = 120_000;
/** Every move is valued only where there are no more than this many. */
const MOST_VALUED = 500;

/** An engine that has said nothing for this many milliseconds is said to be silent. */
const PATIENCE = 1500;

/** @param {Variation} line */
const isProven = (line) => verdict(line.score) !== null;

/** @implements {Mode} */
export class Analyse {
  name = "analyse";
  #paused = false;
  #hasLines = false;
  #engine;
  #lineCount = find("line-count", HTMLSelectElement);
  #table;

  /**
   * @param {Table} table
   * @param {Settings} settings
   * @param {Place} place
   */
  constructor(table, { engines }, place) {
    this.#table = table;
    this.place = place;
    this.#engine = connectEngines("analyst", engines);
    this.#engine.onchange = this.#lineCount.onchange = () => this.#pause(false);
    // A browser allows few connections to one server, so hidden tabs must give theirs up.
    document.addEventListener("visibilitychange", () => {
      if (table.shown?.mode === this && !this.#paused) table.refresh();
    });
  }

  takesMoves = () => true;

  /**
   * What is tried at the end of a game that is being played is no part of that game.
   * @param {Game} game
   */
  lengthens = (game) => !game.play;

  /**
   * Goes to another mode's place, or carries on if that has not moved since.
   * @param {Place} source
   */
  open(source) {
    const { game, line } = source;
    const signature = JSON.stringify([game.id, line]);
    // A tab of release 0.1.0 noted the line alone.
    const isKnown = [signature, JSON.stringify(line)].includes(recall("analysed", ""));
    remember("analysed", signature);
    if (isKnown) return this.#table.show(this);
    // A game that has not begun is left for playing.
    const isUnbegun = game.isEmpty && game.play;
    return this.#table.show(
      this,
      isUnbegun ? this.#table.keeper.begin(game.kind, game.fen) : source,
    );
  }

  /**
   * @param {Shown} shown
   * @param {AbortSignal} signal
   */
  present({ position }, signal) {
    this.#report(position, { lines: [], depth: null, nodes: null, win_rate: null });
    if (position.ending) {
      const { winner } = position.ending;
      explain("The game is over.");
      headline(position, endingText(position, position.ending));
      setGauge(winner ? Number(winner === "x") : 0.5, endingText(position, position.ending));
    } else if (this.#paused || document.hidden) {
      this.#rest("The analysis is paused.");
    } else {
      this.#search(position, signal);
    }
  }

  /** @param {string} why */
  #rest(why) {
    if (!this.#hasLines) explain(why);
    offer(["Resume", () => this.#pause(false)]);
  }

  /** @param {boolean} paused */
  #pause(paused) {
    this.#paused = paused;
    this.#table.refresh();
  }

  /**
   * Searches the best lines. Once those are all proven, it goes on to value every move.
   * @param {Position} position
   * @param {AbortSignal} signal
   */
  async #search(position, signal) {
    const stop = new AbortController();
    const stopped = AbortSignal.any([signal, stop.signal]);
    const name = this.#engine.value;
    const silence = `${name} is thinking, and has sent no score or line so far.`;
    const patience = setTimeout(
      () => stopped.aborted || this.#hasLines || explain(silence),
      PATIENCE,
    );
    const pause = () => {
      this.#paused = true;
      stop.abort();
      this.#rest("The analysis is paused.");
    };
    offer(["Pause", pause]);
    try {
      const proven = await this.#searchBest(position, stopped);
      if (proven) await this.#valueAll(position, proven, stopped);
      offer();
    } catch (error) {
      if (stopped.aborted) return;
      this.#rest(`${name} could not analyse this position.`);
      complain(error, () => this.#pause(false));
    } finally {
      clearTimeout(patience);
    }
  }

  /**
   * @param {Position} position
   * @param {AbortSignal} signal
   * @returns {Promise<Variation[] | undefined>} The lines, if they are proven and others remain.
   */
  #searchBest(position, signal) {
    const count = Number(this.#lineCount.value);
    const others = position.legal.length > count && position.legal.length <= MOST_VALUED;
    const enough = new AbortController();
    return new Promise((resolve, reject) => {
      const search = this.#ask(count, AbortSignal.any([signal, enough.signal]), (progress) => {
        this.#report(position, progress);
        if (others && progress.lines.length === count && progress.lines.every(isProven)) {
          resolve(progress.lines);
          enough.abort();
        }
      });
      search.then(() => resolve(undefined), reject);
    });
  }

  /**
   * @param {Position} position
   * @param {Variation[]} best
   * @param {AbortSignal} signal
   */
  #valueAll(position, best, signal) {
    const proven = new Map(best.map((line) => [line.pv[0], line]));
    const meritOf = (/** @type {Variation} */ line) => merit(line.score ?? {});
    return this.#ask(position.legal.length, signal, (progress) => {
      for (const line of progress.lines.filter(isProven)) {
        const known = proven.get(line.pv[0])?.score?.mate ?? Infinity;
        if (Math.abs(line.score?.mate ?? 0) <= Math.abs(known)) proven.set(line.pv[0], line);
      }
      const lines = [...proven.values()].sort((a, b) => meritOf(b) - meritOf(a));
      this.#report(position, { ...progress, lines });
    });
  }

  /**
   * @param {number} lines
   * @param {AbortSignal} signal
   * @param {(progress: Progress) => void} report
   */
  #ask(lines, signal, report) {
    const strength = { movetime: SEARCH_TIME };
    return api.search(
      this.place.line,
      { engine: this.#engine.selectedIndex, strength, lines },
      signal,
      report,
    );
  }

  /**
   * @param {Position} position
   * @param {Progress} progress
   */
  #report(position, progress) {
    const { lines } = progress;
    /** @type {Map<string, Score>} */
    const values = new Map();
    for (const { pv, score } of lines) if (score && verdict(score)) values.set(pv[0], score);
    this.#hasLines = lines.length > 0;
    showLines(position, progress, Number(this.#lineCount.value), (move) => this.#table.play(move));
    this.#table.shown?.board.advise(lines[0]?.pv[0], values);
    const score = lines[0]?.score;
    if (score && verdict(score)) announceProof(position, score);
    else headline(position, `${pieceName(position, position.mover)} to move`);
    if (lines.length > 0 && !score) explain(`${this.#engine.value} gives no score for its move.`);
  }
}

/**
 * @param {Position} position
 * @param {Score} score
 */
function announceProof(position, score) {
  const side = verdict(score) === "loss" ? opponent(position.mover) : position.mover;
  const fate =
    verdict(score) === "draw" ? "to move: a draw with best play" : `wins in ${movesToWin(score)}`;
  headline(position, `${pieceName(position, side)} ${fate}`, { side });
}
