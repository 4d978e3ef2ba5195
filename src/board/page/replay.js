/** Replay: the games of a referee's match file. */

import * as api from "./api.js";
import { byId, enable, html, markCurrent, onClick, refill } from "./drawing/dom.js";
import { pieceName } from "./drawing/looks.js";
import { drawGraph } from "./graph.js";
import { complain, endingText, headline, offer } from "./messages.js";
import { newLine } from "./games.js";
import { opponent, scoreText } from "./drawing/notation.js";
import { recall, remember } from "./storage.js";

/** @import { Table } from "./table.js" */
/** @import { GameSummary, Mode, Position, RecordedGame, Settings, Side } from "./types.js" */

const PAGE = 50;
/** Milliseconds between moves while a game plays itself. */
const PACE = 800;

/** @type {Record<GameSummary["result"], {winner: Side | null, points: string}>} */
const RESULTS = {
  p1win: { winner: "x", points: "1–0" },
  p2win: { winner: "o", points: "0–1" },
  draw: { winner: null, points: "½–½" },
};

/** @implements {Mode} */
export class Replay {
  name = "replay";
  /** @type {RecordedGame | undefined} */
  #game;
  #index = recall("replayed", 0);
  /** The index of the first game in the list. */
  #first = 0;
  #running = false;
  #table;
  #hasFile;

  /**
   * @param {Table} table
   * @param {Settings} settings
   */
  constructor(table, { game, match_file }) {
    this.#table = table;
    this.#hasFile = match_file !== null;
    this.line = recall(this.name, newLine(game));
    byId("match-name").textContent = match_file;
    byId("no-match").hidden = this.#hasFile;
    onClick("earlier", () => this.#list(this.#first - PAGE));
    onClick("later", () => this.#list(this.#first + PAGE));
  }

  takesMoves = () => false;
  stopsAt = () => true;

  /** Lists the file's games afresh, and returns to the one that was last shown. */
  async open() {
    this.#running = false;
    await this.#table.show(this);
    if (!this.#hasFile) return;
    const list = await this.#list(this.#index - (this.#index % PAGE));
    if (list?.total && this.#table.shown?.mode === this) {
      await this.#load(Math.min(this.#index, list.total - 1), this.line.ply);
    }
    if (list?.warning) complain(list.warning);
  }

  /**
   * @param {Position} position
   * @param {AbortSignal} signal
   */
  present(position, signal) {
    const game = this.#game;
    byId("scores").hidden = !game;
    if (!game) return headline(position, "No game to replay");
    const { ply, moves } = this.line;
    const names = { x: game.p1, o: game.p2 };
    markCurrent(byId("games"), this.#index - this.#first);
    drawGraph(game, position, ply, (target) => this.#table.goTo(target));
    const key = (/** @type {Side} */ side) =>
      html(
        "span",
        { class: `clipped series-${side}` },
        `${names[side]} (${pieceName(position, side)})`,
      );
    byId("legend").replaceChildren(key("x"), key("o"));
    byId("move-info").textContent = moveInfo(game, ply, names[opponent(position.mover)]);
    if (ply === moves.length) {
      const { winner } = RESULTS[game.result];
      const text = endingText(position, { winner, reason: game.reason });
      this.#running = false;
      return headline(position, text, { side: winner, over: true });
    }
    headline(position, `${names[position.mover]} to move`);
    offer(this.#running ? "Pause" : "Watch", () => {
      this.#running = !this.#running;
      this.#table.refresh();
    });
    if (this.#running) setTimeout(() => signal.aborted || this.#table.goTo(ply + 1), PACE);
  }

  /** @param {number} first */
  async #list(first) {
    const list = await api.games(first, PAGE).catch((error) => complain(error, () => this.open()));
    if (!list) return undefined;
    const { games, total } = list;
    this.#first = first;
    const mixed = games.some(({ game }) => game !== games[0].game);
    refill(
      byId("games"),
      games.map((game, offset) => this.#item(game, first + offset, mixed)),
    );
    markCurrent(byId("games"), this.#index - first);
    byId("pager").hidden = total <= PAGE && first === 0;
    byId("page-range").textContent = `${first + 1}–${first + games.length} of ${total}`;
    enable("earlier", first > 0);
    enable("later", first + PAGE < total);
    return list;
  }

  /**
   * @param {GameSummary} summary
   * @param {number} index
   * @param {boolean} namesGame
   */
  #item({ game, round, p1, p2, result, reason }, index, namesGame) {
    const button = html(
      "button",
      { title: `${game}, round ${round}: ${reason}` },
      html("small", {}, `${index + 1}`),
      html("span", { class: "clipped" }, `${p1} – ${p2}`),
      html("small", {}, namesGame ? game : ""),
      html("b", {}, RESULTS[result].points),
    );
    button.onclick = () => this.#load(index, 0);
    return html("li", {}, button);
  }

  /**
   * @param {number} index
   * @param {number} ply
   */
  async #load(index, ply) {
    const record = await api.game(index).catch((error) => complain(error));
    if (!record || this.#table.shown?.mode !== this) return;
    const { game, fen, moves, warning } = record;
    this.#game = record;
    this.#index = index;
    remember("replayed", index);
    await this.#table.show(this, { game, fen, moves, ply: Math.min(ply, moves.length) });
    if (warning) complain(warning);
  }
}

/**
 * What the engine said about the move that led to the position.
 * @param {RecordedGame} game
 * @param {number} ply
 * @param {string} name
 */
function moveInfo({ info }, ply, name) {
  const said = info[ply - 1];
  if (!said) return ply > 0 ? "opening move" : "";
  const { score, depth, time_ms } = said;
  const facts = [score && scoreText(score), depth && `depth ${depth}`, time_ms && `${time_ms} ms`];
  return [name, ...facts.filter(Boolean)].join(" · ");
}
