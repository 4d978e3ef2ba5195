/** Replay: the games of a file, such as a referee's match. */

import * as api from "../api.js";
import { byId, find, html, onClick } from "../drawing/dom.js";
import { pieceName } from "../drawing/looks.js";
import { opponent, scoreText } from "../drawing/notation.js";
import { Place } from "../game/place.js";
import { complain, endingText, headline, inform, offer } from "../messages.js";
import { drawGraph } from "../panels/graph.js";
import { Listing } from "../panels/listing.js";
import { recall, remember } from "../storage.js";

/** @import { Mode, Shown, Table } from "../table.js" */
/** @import { Position, RecordedGame, Result, Settings, Side } from "../types.js" */

/** @typedef {{key: string | null, name: string}} Source A file. The command line's has no key. */

/** Milliseconds between moves while a game plays itself. */
const PACE = 800;
/** Milliseconds between looks at a match that may be running. */
const POLL = 1500;
const START = { moves: /** @type {string[]} */ ([]), ply: 0 };

/** @type {Record<Result, Side | null>} */
const WINNERS = { p1win: "x", p2win: "o", draw: null };

/** @implements {Mode} */
export class Replay {
  name = "replay";
  /** @type {RecordedGame | undefined} */
  #record;
  #index = recall("replayed", 0);
  #running = false;
  #mayGrow = false;
  #loads = 0;
  /** @type {number | undefined} */
  #poll;
  #listing = new Listing((index) => this.#load(index, START));
  #follows = find("follow", HTMLInputElement);
  /** @type {Source | null} */
  #source;
  #named;
  #table;

  /**
   * @param {Table} table
   * @param {Settings} settings
   * @param {Place} place
   */
  constructor(table, { match_file }, place) {
    this.#table = table;
    this.#named = match_file === null ? null : { key: null, name: match_file };
    this.#source = recall("source", this.#named);
    this.place = place;
    byId("back-to-named").textContent = `Back to ${match_file}`;
    onClick("back-to-named", () => this.openFile(this.#named));
  }

  takesMoves = () => this.#record !== undefined;

  /** @param {Source | null} source */
  openFile(source) {
    [this.#source, this.#record, this.#index] = [source, undefined, 0];
    remember("source", source?.key ? source : null);
    return this.open(START);
  }

  /** Lists the file's games afresh, and returns to the one that was last shown. */
  async open(line = recall(this.name, START)) {
    const source = this.#source;
    this.#mayGrow = false;
    this.leave();
    byId("match-name").textContent = source?.name ?? "";
    byId("no-match").hidden = source !== null;
    byId("listing").hidden = source === null;
    byId("back-to-named").hidden = !this.#named || !source?.key;
    if (!this.#record) this.place = this.#table.keeper.begin(this.place.game.kind);
    if (!(await this.#table.show(this)) || !source) return;
    try {
      const { unfiltered, warning, is_match } = await this.#listing.open(source.key, this.#index);
      this.#mayGrow = is_match && !source.key;
      byId("following").hidden = !this.#mayGrow;
      this.#watchFile();
      if (unfiltered > 0) await this.#load(Math.min(this.#index, unfiltered - 1), line);
      if (warning) complain(warning);
    } catch (error) {
      if (source.key) await this.openFile(this.#named);
      complain(error, source.key ? undefined : () => this.open());
    }
  }

  leave() {
    this.#running = false;
    this.#loads += 1;
    clearTimeout(this.#poll);
    this.#poll = undefined;
  }

  /**
   * @param {Shown} shown
   * @param {AbortSignal} signal
   */
  present({ place, position, still }, signal) {
    const record = this.#record;
    this.#showRecord(place, position);
    if (this.#poll === undefined) this.#watchFile();
    if (!record) return headline(position, "No game to replay");
    const isLast = place.ply === place.length;
    if (isLast || still) this.#running = false;
    if (place.node === place.game.end && record.result && !record.warning) {
      const winner = WINNERS[record.result];
      const reason = record.reason || (position.ending?.reason ?? "");
      return headline(position, endingText(position, { winner, reason }), {
        side: winner,
        over: true,
      });
    }
    if (position.ending) return headline(position, endingText(position, position.ending));
    const mover = nameOf(record, position, position.mover);
    headline(
      position,
      place.isOnMainLine
        ? `${mover} to move`
        : `Variation: ${pieceName(position, position.mover)} to move`,
    );
    const toggle = () => {
      this.#running = !this.#running;
      this.#table.refresh();
    };
    if (!isLast) offer([this.#running ? "Pause" : "Watch", toggle]);
    const step = () => signal.aborted || this.#table.show(this, place.at(place.ply + 1));
    if (this.#running) setTimeout(step, PACE);
  }

  /**
   * @param {Place} place
   * @param {Position} position
   */
  #showRecord({ game, node }, position) {
    const record = this.#record;
    byId("scores").hidden = !record?.info.some(Boolean);
    byId("last-words").hidden = !record?.stderr.length;
    if (!record) return;
    const { ply } = game.forkOf(node);
    drawGraph(record, position, ply, (target) => this.#table.show(this, Place.of(game).at(target)));
    const key = (/** @type {Side} */ side) => {
      const text = `${nameOf(record, position, side)} (${pieceName(position, side)})`;
      return html("span", { class: `clipped series-${side}` }, text);
    };
    byId("legend").replaceChildren(key("x"), key("o"));
    const lastMover = nameOf(record, position, opponent(position.mover));
    byId("move-info").textContent = ply === node.ply ? moveInfo(record, ply, lastMover) : "";
    byId("forfeiter").textContent = record.result === "p1win" ? record.p2 : record.p1;
    byId("stderr").textContent = record.stderr.join("\n");
  }

  /** Lists a running match's games as they end. */
  #watchFile() {
    clearTimeout(this.#poll);
    if (this.#table.shown?.mode !== this || !this.#mayGrow) return;
    const poll = setTimeout(async () => {
      // A server that is away is asked again, and is reported when something is asked of it.
      if (!document.hidden) await this.#follow().catch(() => {});
      if (this.#poll === poll) this.#watchFile();
    }, POLL);
    this.#poll = poll;
  }

  async #follow() {
    const hasGrown = await this.#listing.refresh();
    if (!hasGrown || (this.#record && !this.#follows.checked)) return;
    const index = await this.#listing.newest();
    if (index !== undefined) await this.#load(index, null);
  }

  /**
   * Shows a game, with any variations that were tried in it before.
   * @param {number} index
   * @param {{moves: string[], ply: number} | null} line Where to stand; null for the end.
   */
  async #load(index, line) {
    const { keeper } = this.#table;
    const load = ++this.#loads;
    const record = await api.game(this.#source?.key ?? null, index).catch(complain);
    if (!record) return;
    const kept = await keeper.load(record.study.id).catch(() => undefined);
    const game = kept ?? keeper.adopt(record.study);
    kept?.restore(record.study);
    if (this.#table.latest?.mode !== this || load !== this.#loads) return;
    [this.#record, this.#index] = [record, index];
    remember("replayed", index);
    this.#listing.mark(index);
    const place = line ? Place.along(game, line) : Place.of(game);
    if (await this.#table.show(this, place)) tellOfReading(record, this.#table.shown?.position);
  }
}

/**
 * Says where a game was not read as its file has it.
 * @param {RecordedGame} record
 * @param {Position | undefined} position
 */
export function tellOfReading({ warning, is_rule_assumed }, position) {
  if (warning) complain(warning);
  else if (is_rule_assumed) inform(`The game names no rule, so it is read as ${position?.title}.`);
}

/**
 * @param {RecordedGame} record
 * @param {Position} position
 * @param {Side} side
 */
const nameOf = ({ p1, p2 }, position, side) =>
  (side === "x" ? p1 : p2) || pieceName(position, side);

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
