/** Has an engine evaluate the positions of a line, and the server grade its moves. */

import * as api from "../api.js";
import { GRADE_SIGNS } from "../drawing/notation.js";

/** @import { Place } from "./place.js" */
/** @import { Evaluation, Grading, Verdict } from "../types.js" */

/** The position before an error is searched again, this many times as long, to be sure of it. */
const SECOND_LOOK = 3;
/** An engine is given up after this many positions with no score in any. */
const MOST_UNSCORED = 4;

/** @param {Verdict | null | undefined} verdict */
export const isError = (verdict) => Boolean(verdict && GRADE_SIGNS[verdict.grade]);

export class Reviewer {
  #engine;
  #ms;
  #signal;

  /**
   * @param {{index: number, name: string}} engine
   * @param {number} ms The time for a position.
   * @param {AbortSignal} signal
   */
  constructor(engine, ms, signal) {
    this.#engine = engine;
    this.#ms = ms;
    this.#signal = signal;
  }

  /**
   * Reviews the moves that lead to a place. It goes backwards, so that the engine's table knows
   * what came next, and skips what was searched before.
   * @param {Place} last
   * @param {number} first The first position that matters.
   * @param {(grading: Grading, done: number, all: number) => void} report
   */
  async review(last, first, report) {
    const { ending } = await api.position(last.line);
    const nodes = last.path.slice(first, ending ? last.ply : last.ply + 1);
    for (;;) {
      const grading = await this.#grade(last);
      const done = nodes.filter((node) => (node.evaluation?.ms ?? 0) >= this.#ms);
      const next = nodes.findLast(({ evaluation, ply }) => {
        return (evaluation?.ms ?? 0) < this.#timeFor(grading.moves[ply]);
      });
      const isEnough = done.length >= Math.min(MOST_UNSCORED, nodes.length);
      if (isEnough && !done.some((node) => node.evaluation?.score)) {
        for (const node of done) node.evaluation = undefined;
        last.game.changed();
        throw new Error(`${this.#engine.name} gives no scores, so it cannot review a game.`);
      }
      report(grading, done.length, nodes.length);
      if (!next) return grading;
      next.evaluation = await this.#search(
        last.at(next.ply),
        this.#timeFor(grading.moves[next.ply]),
      );
      last.game.changed();
    }
  }

  /** @param {Verdict | null | undefined} verdict Of the move that was played in the position. */
  #timeFor(verdict) {
    return isError(verdict) ? SECOND_LOOK * this.#ms : this.#ms;
  }

  /**
   * @param {Place} place
   * @param {number} ms
   */
  async #search({ line }, ms) {
    /** @type {Evaluation} */
    const evaluation = { score: null, pv: [], ms };
    const order = { engine: this.#engine.index, strength: { movetime: ms } };
    const move = await api.search(line, order, this.#signal, ({ lines: [best] }) => {
      if (best) Object.assign(evaluation, { score: best.score, pv: best.pv });
    });
    return evaluation.pv[0] === move ? evaluation : { ...evaluation, pv: [move] };
  }

  /** @param {Place} last */
  async #grade({ game, line, path }) {
    const grading = await api.grade(
      line,
      path.map((node) => node.evaluation),
    );
    this.#signal.throwIfAborted();
    let isNew = false;
    for (const [index, verdict] of grading.moves.entries()) {
      if (!verdict) continue;
      isNew ||= path[index + 1].grade !== verdict.grade;
      path[index + 1].grade = verdict.grade;
    }
    if (isNew) game.changed();
    return grading;
  }
}
