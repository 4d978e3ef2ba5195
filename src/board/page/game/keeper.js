/**
 * Keeps every change to a game in the server's store. Until the server has it, a copy waits in the
 * browser's storage, for this tab or the next.
 */

import * as api from "../api.js";
import { errorText } from "../messages.js";
import { forget, keysUnder, recall, remember } from "../storage.js";
import { blankStudy, Game } from "./game.js";
import { Place } from "./place.js";

/** @import { Line, Seating, Study } from "../types.js" */

const UNSENT = "unsent.";

export class Keeper {
  /** A game has changed, or how it is kept. */
  onNews = () => {};
  /** @type {Map<string, Game>} */
  #open = new Map();
  /** @type {Map<Game, Promise<void>>} */
  #sending = new Map();
  /** @type {Map<Game, string>} Why the last attempt failed. */
  #failures = new Map();

  /** @param {Study} study */
  adopt(study) {
    const game = new Game(study);
    game.onChange = () => this.#keep(game);
    this.#open.set(game.id, game);
    return game;
  }

  /**
   * The start of a new game.
   * @param {string} kind
   * @param {string | null} fen
   */
  begin(kind, fen = null) {
    return Place.of(this.adopt(blankStudy(kind, fen)));
  }

  /**
   * A new game that has one line.
   * @param {Line} line
   */
  beginWith(line) {
    const { game } = this.begin(line.game, line.fen);
    game.add(game.root, line.moves, true);
    return Place.along(game, line);
  }

  /** @param {string} id */
  async load(id) {
    const kept = await api.keptGame(id);
    const open = this.#open.get(id);
    const isBehind = kept && open && kept.revision > open.revision && this.state(open) === "kept";
    return kept && (!open || isBehind) ? this.adopt(kept) : open;
  }

  /**
   * Keeps a file's game. If it was kept before, and has been changed since, both are kept.
   * @param {Study} study
   */
  async take(study) {
    const known = await this.load(study.id).catch(() => undefined);
    const content = (/** @type {Game} */ game) => JSON.stringify({ ...game.study(), revision: 0 });
    const isSame = known && content(known) === content(new Game(study));
    const game = isSame ? known : this.adopt(known ? { ...study, id: crypto.randomUUID() } : study);
    game.changed();
    return game;
  }

  /** Sends what an earlier tab could not. */
  recover() {
    for (const key of keysUnder(UNSENT)) {
      const study = recall(key, /** @type {Study | null} */ (null), "localStorage");
      if (study) this.adopt(study).changed();
    }
  }

  /**
   * Notes a mode's place in this tab.
   * @param {string} mode
   * @param {Place} place
   */
  mark(mode, { line, game }) {
    remember(mode, { ...line, id: game.id, play: game.play });
  }

  /**
   * The place that `mark` noted. A line whose game the store lacks, or that names none, becomes a
   * game of its own.
   * @param {string} mode
   */
  async marked(mode) {
    const line = recall(mode, /** @type {Line & {id?: string, play?: Seating} | null} */ (null));
    if (!line) return undefined;
    const game = line.id && (await this.load(line.id).catch(() => undefined));
    if (game) return Place.along(game, line);
    try {
      await api.position({ ...line, ply: line.moves.length });
    } catch {
      return undefined;
    }
    const place = this.beginWith(line);
    place.game.play = line.play ?? null;
    place.game.changed();
    this.mark(mode, place);
    return place;
  }

  /** @param {Game} game */
  state(game) {
    if (this.#sending.has(game)) return "sending";
    if (this.#failures.has(game)) return "failed";
    return game.revision > 0 ? "kept" : "new";
  }

  /** @param {Game} game */
  failure(game) {
    return this.#failures.get(game);
  }

  /** Tries again what has failed, and waits until nothing is on its way. */
  async flush() {
    for (const game of this.#failures.keys()) this.#keep(game);
    await Promise.all(this.#sending.values());
  }

  /**
   * @param {string} id
   * @returns {Promise<Study | null>} The game as it was.
   */
  async delete(id) {
    await this.flush();
    const study = await api.keptGame(id);
    await api.deleteGame(id);
    const game = this.#open.get(id);
    if (game) game.onChange = () => {};
    this.#open.delete(id);
    return study;
  }

  /** @param {Game} game */
  #keep(game) {
    const isBlank = game.isEmpty && !game.fen && !game.root.comment && game.revision === 0;
    if (!isBlank || this.state(game) !== "new") {
      remember(UNSENT + game.id, game.study(), "localStorage");
      if (!this.#sending.has(game)) this.#sending.set(game, this.#send(game));
    }
    this.onNews();
  }

  /** @param {Game} game */
  async #send(game) {
    try {
      for (let sent = -1; sent !== game.version; ) {
        sent = game.version;
        const receipt = await api.keep(game.study());
        if ("newer" in receipt) game.join(receipt.newer);
        else game.revision = receipt.revision;
      }
      forget(UNSENT + game.id);
      this.#failures.delete(game);
    } catch (error) {
      this.#failures.set(game, errorText(error));
    }
    this.#sending.delete(game);
    this.onNews();
  }
}
