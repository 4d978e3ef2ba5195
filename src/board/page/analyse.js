/** Analyse: an engine's best lines for the position on the board, and proven values. */

import * as api from "./api.js";
import { byId, find, html, refill } from "./drawing/dom.js";
import { pieceName } from "./drawing/looks.js";
import { complain, endingText, headline, offer } from "./messages.js";
import { newLine } from "./games.js";
import { merit, movesToWin, opponent, scoreText, share, verdict } from "./drawing/notation.js";
import { recall, remember } from "./storage.js";

/** @import { Table } from "./table.js" */
/** @import { Line, Mode, Position, Progress, Score, Settings, Variation } from "./types.js" */

/** A position is searched for this many milliseconds, so that a forgotten tab goes quiet. */
const SEARCH_TIME = 120_000;
/** Every move is valued only where there are no more than this many. */
const MOST_VALUED = 500;

const compact = new Intl.NumberFormat("en", { notation: "compact" });

/** @param {Variation} line */
const isProven = (line) => verdict(line.score) !== null;

/** @implements {Mode} */
export class Analyse {
  name = "analyse";
  #paused = false;
  #engine = find("analyst", HTMLSelectElement);
  #lineCount = find("line-count", HTMLSelectElement);
  #table;

  /**
   * @param {Table} table
   * @param {Settings} settings
   */
  constructor(table, { game, engines }) {
    this.#table = table;
    this.line = recall(this.name, newLine(game));
    this.#engine.append(...engines.map((name) => new Option(name)));
    this.#engine.hidden = engines.length === 1;
    this.#engine.onchange = this.#lineCount.onchange = () => this.#pause(false);
    // A browser allows few connections to one server, so hidden tabs must give theirs up.
    document.addEventListener("visibilitychange", () => {
      if (table.shown?.mode === this && !this.#paused) table.refresh();
    });
  }

  takesMoves = () => true;
  stopsAt = () => true;

  /**
   * Analyses a copy of another mode's line, or carries on if that has not changed since.
   * @param {Line} source
   */
  open(source) {
    const known = recall("analysed", "") === JSON.stringify(source);
    remember("analysed", JSON.stringify(source));
    return this.#table.show(this, known ? this.line : source);
  }

  /**
   * @param {Position} position
   * @param {AbortSignal} signal
   */
  present(position, signal) {
    this.#report(position, { lines: [], depth: null, nodes: null });
    if (position.ending) {
      const { winner } = position.ending;
      byId("lines-title").textContent = "The game is over";
      headline(position, endingText(position, position.ending));
      setGauge(winner ? Number(winner === "x") : 0.5, endingText(position, position.ending));
    } else if (this.#paused || document.hidden) {
      offer("Resume", () => this.#pause(false));
    } else {
      this.#search(position, signal);
    }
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
    offer("Pause", () => {
      this.#paused = true;
      stop.abort();
      offer("Resume", () => this.#pause(false));
    });
    try {
      const proven = await this.#searchBest(position, stopped);
      if (proven) await this.#valueAll(position, proven, stopped);
      offer();
    } catch (error) {
      if (!stopped.aborted) complain(error, () => this.#pause(false));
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
      this.line,
      { engine: this.#engine.selectedIndex, strength, lines },
      signal,
      report,
    );
  }

  /**
   * @param {Position} position
   * @param {Progress} progress
   */
  #report(position, { lines, depth, nodes }) {
    /** @type {Map<string, Score>} */
    const values = new Map();
    for (const { pv, score } of lines) if (score && verdict(score)) values.set(pv[0], score);
    const solved = lines.length > 0 && values.size === position.legal.length;
    const effort = [depth && `depth ${depth}`, nodes && `${compact.format(nodes)} nodes`];
    const mover = pieceName(position, position.mover);
    byId("lines-title").textContent = `${solved ? "Every move" : "Best lines"} for ${mover}`;
    byId("effort").textContent = solved ? "solved" : effort.filter(Boolean).join(" · ");
    refill(
      byId("lines"),
      lines.map((line) => this.#item(line)),
    );
    this.#table.shown?.board.advise(lines[0]?.pv[0], values);
    const score = lines[0]?.score;
    if (score && verdict(score)) announceProof(position, score);
    else headline(position, `${mover} to move`);
    if (score) setGauge(share(score, position.mover, "x"), `${mover} ${scoreText(score)}`);
  }

  /** @param {Variation} line */
  #item({ score, pv: [move, ...replies] }) {
    const title = score?.mate ? `The game ends within ${Math.abs(score.mate)} plies` : "";
    const button = html(
      "button",
      {},
      html("span", { class: `score ${verdict(score) ?? ""}`, title }, scoreText(score)),
      html("span", { class: "clipped" }, html("b", {}, move), ` ${replies.join(" ")}`),
    );
    // The list is rebuilt as the engine reports, which can fall between a press and its release.
    button.onmousedown = (event) => event.button === 0 && this.#table.play(move);
    button.onclick = (event) => event.detail === 0 && this.#table.play(move);
    return html("li", {}, button);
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

/**
 * @param {number} firstPlayersShare
 * @param {string} text
 */
function setGauge(firstPlayersShare, text) {
  const percent = Math.round(100 * firstPlayersShare);
  Object.assign(byId("gauge"), { ariaValueNow: `${percent}`, ariaValueText: text, title: text });
  byId("gauge").style.setProperty("--share", `${percent}%`);
}
