/** Review: grades every move of a line, and lets a person try again where it went wrong. */

import { byId, enable, find, onClick } from "../drawing/dom.js";
import { pieceName } from "../drawing/looks.js";
import { opponent } from "../drawing/notation.js";
import { Place } from "../game/place.js";
import { isError, Reviewer } from "../game/reviewer.js";
import { complain, headline, offer } from "../messages.js";
import { connectEngines } from "../panels/lines.js";
import { remark, showGraph, showSummaries, showVerdict } from "../panels/report.js";

/** @import { MoveNode } from "../game/game.js" */
/** @import { Mode, Shown, Table } from "../table.js" */
/** @import { Grading, Settings, Verdict } from "../types.js" */

const GRADES = {
  best: "the best move",
  good: "a good move",
  inaccuracy: "an inaccuracy",
  mistake: "a mistake",
  blunder: "a blunder",
};

/** @implements {Mode} */
export class Review {
  name = "review";
  /** The end of the line under review. */
  #last;
  /** @type {Grading | undefined} */
  #grading;
  /** @type {AbortController | undefined} While the engine is at work on the line. */
  #run;
  #isWhole = false;
  /** @type {MoveNode | undefined} The error that is being tried again. */
  #retried;
  /** @type {Verdict | null | undefined} Of a move off the line: undefined while it is awaited. */
  #tried;
  #effort = find("review-effort", HTMLSelectElement);
  #progress = find("progress", HTMLProgressElement);
  #engine;
  #table;

  /**
   * @param {Table} table
   * @param {Settings} settings
   * @param {Place} place
   */
  constructor(table, { engines }, place) {
    this.#table = table;
    this.place = this.#last = place;
    this.#engine = connectEngines("reviewer", engines);
    this.#effort.onchange = () => this.#start();
    this.#engine.onchange = () => {
      for (const node of this.#last.path) node.evaluation = node.grade = undefined;
      this.#start();
    };
    onClick("previous-mistake", () => this.#goTo(this.#errorFrom(-1)));
    onClick("next-mistake", () => this.#goTo(this.#errorFrom(1)));
    onClick("turning-point", () => this.#goTo(this.#turningPoint));
    onClick("retry", () => this.#retry());
  }

  takesMoves = () => true;

  /**
   * Reviews the line that a place is on.
   * @param {Place} source
   */
  async open(source) {
    this.leave();
    this.#last = source.mended().at(Infinity);
    this.#grading = this.#retried = undefined;
    this.#isWhole = false;
    await this.#table.show(this, source);
    if (this.#table.latest?.mode === this) this.#start();
  }

  leave() {
    this.#run?.abort();
    this.#run = undefined;
  }

  /**
   * @param {Shown} shown
   * @param {AbortSignal} signal
   */
  present({ place }, signal) {
    const isDeleted = this.#last.mended().node !== this.#last.node;
    if (isDeleted || place.game !== this.#last.game) {
      this.#last = place.at(Infinity);
      this.#grading = undefined;
      this.#start();
    }
    const from = this.#retried?.parent;
    const staysNear = from && place.path[from.ply] === from && place.ply >= from.ply;
    if (!staysNear || (this.#isOnLine && place.node !== from)) this.#retried = undefined;
    this.#tried = undefined;
    this.#report();
    if (!this.#isOnLine) this.#judge(place, signal);
  }

  get #isOnLine() {
    return this.#last.path[this.place.ply] === this.place.node;
  }

  /** The ply at which the board's place leaves the line under review, or stands on it. */
  get #plyOnLine() {
    const { path, ply } = this.place;
    return path.findLastIndex((node) => node.ply <= ply && this.#last.path[node.ply] === node);
  }

  get #turningPoint() {
    const index = this.#grading?.turning_point ?? null;
    return index === null || !this.#isWhole ? undefined : index + 1;
  }

  /**
   * The ply after the nearest error in that direction.
   * @param {1 | -1} direction
   */
  #errorFrom(direction) {
    const here = this.#retried?.ply ?? this.#plyOnLine;
    const moves = this.#grading?.moves ?? [];
    const plies = moves.flatMap((verdict, index) => (isError(verdict) ? [index + 1] : []));
    return direction > 0 ? plies.find((ply) => ply > here) : plies.findLast((ply) => ply < here);
  }

  /** @param {number | undefined} ply */
  #goTo(ply) {
    if (ply !== undefined) this.#table.show(this, this.#last.at(ply));
  }

  /** The error on the board, or the one that was last tried again. */
  get #error() {
    const { node, ply } = this.place;
    if (this.#retried) return node === this.#retried.parent ? undefined : this.#retried;
    return this.#isOnLine && isError(this.#grading?.moves[ply - 1]) ? node : undefined;
  }

  #retry() {
    this.#retried = this.#error;
    this.#goTo(this.#retried?.parent?.ply);
  }

  /** @param {AbortSignal} signal */
  #reviewer(signal) {
    const engine = { index: this.#engine.selectedIndex, name: this.#engine.value };
    return new Reviewer(engine, Number(this.#effort.value), signal);
  }

  async #start() {
    this.leave();
    this.#isWhole = this.#last.ply === 0;
    this.#progress.value = 0;
    if (this.#isWhole) return this.#report();
    const run = new AbortController();
    this.#run = run;
    this.#report();
    try {
      await this.#reviewer(run.signal).review(this.#last, 0, (grading, done, all) => {
        this.#grading = grading;
        Object.assign(this.#progress, { max: all, value: done });
        this.#report();
      });
      this.#isWhole = true;
    } catch (error) {
      if (run.signal.aborted) return;
      complain(error, () => this.#start());
    }
    this.#stop();
  }

  #stop() {
    this.leave();
    this.#report();
  }

  /**
   * Grades a move that leaves the line.
   * @param {Place} place
   * @param {AbortSignal} signal
   */
  async #judge(place, signal) {
    try {
      const grading = await this.#reviewer(signal).review(place, place.ply - 1, () => {});
      this.#tried = grading.moves.at(-1);
    } catch (error) {
      if (signal.aborted) return;
      this.#tried = null;
      complain(error, () => this.#table.refresh());
    }
    this.#report();
  }

  #report() {
    const shown = this.#table.shown;
    if (shown?.mode !== this || shown.place.game !== this.#last.game) return;
    const { position, place } = shown;
    const { value, max } = this.#progress;
    showGraph(this.#grading, position, this.#plyOnLine, (ply) => this.#goTo(ply));
    showSummaries(this.#grading, position, place.game.details.players);
    this.#progress.classList.toggle("idle", this.#isWhole);
    byId("review-title").textContent = this.#last.isOnMainLine ? "Review" : "Review of a variation";
    byId("review-count").textContent =
      this.#isWhole || !value ? "" : `${value} of ${max} positions`;
    byId("turning-point").hidden = this.#turningPoint === undefined;
    enable("previous-mistake", this.#errorFrom(-1) !== undefined);
    enable("next-mistake", this.#errorFrom(1) !== undefined);
    enable("retry", this.#error !== undefined);
    if (this.#run) offer(["Stop", () => this.#stop()]);
    else if (this.#isWhole) offer();
    else offer(["Resume", () => this.#start()]);
    if (place.node === this.#retried?.parent) this.#ask(shown, this.#retried);
    else this.#comment(shown);
  }

  /**
   * @param {Shown} shown
   * @param {MoveNode} error
   */
  #ask({ position, board, place }, error) {
    board.advise(undefined);
    headline(position, `Find a better move for ${pieceName(position, position.mover)}`);
    remark(`${error.move} was played here. Try another move on the board.`);
    const [best] = place.node.evaluation?.pv ?? [];
    if (best && !this.#run) offer(["Show me", () => this.#table.play(best)]);
  }

  /** @param {Shown} shown */
  #comment({ position, board, place }) {
    const { game, node, ply } = place;
    const verdict = this.#isOnLine ? this.#grading?.moves[ply - 1] : this.#tried;
    const isAwaited = !this.#isOnLine && verdict === undefined;
    if (!verdict || !node.parent) {
      const text = isAwaited ? `Weighing ${node.move}…` : this.#state;
      headline(position, text, { busy: isAwaited || Boolean(this.#run), over: false });
      return remark(this.#isWhole && ply === 0 ? this.#overview : "");
    }
    const side = opponent(position.mover);
    const decides = this.#isOnLine && ply === this.#turningPoint ? ", and the turning point" : "";
    const text = `${node.move} is ${GRADES[verdict.grade]}${decides}`;
    headline(position, this.#run ? this.#state : text, {
      side,
      busy: Boolean(this.#run),
      over: false,
    });
    // While an error is tried again, the answer stays hidden.
    const { parent } = node;
    const pv = verdict.grade === "best" || this.#retried ? [] : (parent.evaluation?.pv ?? []);
    const follow = () => {
      game.add(parent, pv, false);
      this.#table.show(this, Place.of(game, game.add(parent, pv.slice(0, 1), false)));
    };
    showVerdict(verdict, pieceName(position, side), pv.length > 0 ? { pv, follow } : undefined);
    board.judge(verdict.grade);
    board.advise(isError(verdict) ? pv[0] : undefined);
  }

  get #state() {
    if (this.#run) return "Reviewing…";
    if (this.#last.ply === 0) return "There are no moves to review";
    return this.#isWhole ? "The review is done" : "The review is stopped";
  }

  get #overview() {
    if (this.#last.ply === 0) return "Play a game, or open one, and come back.";
    const hasErrors = this.#grading?.moves.some(isError);
    return hasErrors
      ? "Step from mistake to mistake, and try again from each."
      : "No mistake was found.";
  }
}
