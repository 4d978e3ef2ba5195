/** My games: the games that are kept. */

import * as api from "../api.js";
import { drawDiagram } from "../drawing/diagram.js";
import { byId, find, html, onClick, svg } from "../drawing/dom.js";
import { POINTS } from "../drawing/notation.js";
import { errorText } from "../messages.js";

/** @import { Game } from "../game/game.js" */
/** @import { Keeper } from "../game/keeper.js" */
/** @import { KeptGame } from "../types.js" */

const PAGE = 30;
const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export class Shelf {
  #dialog = find("shelf", HTMLDialogElement);
  #count = PAGE;
  #keeper;
  #listener;

  /**
   * @param {Keeper} keeper
   * @param {{open: (game: Game) => unknown, drop: (id: string) => unknown}} listener `drop` must
   *   take a game off the board.
   */
  constructor(keeper, listener) {
    this.#keeper = keeper;
    this.#listener = listener;
    onClick("my-games", () => {
      byId("kept").replaceChildren();
      this.#dialog.showModal();
      this.#attempt(() => this.#list(0));
    });
    onClick("shelf-close", () => this.#dialog.close());
    onClick("shelf-more", () => this.#attempt(() => this.#list(this.#count)));
  }

  /** @param {() => Promise<unknown>} action */
  async #attempt(action) {
    this.#dialog.ariaBusy = "true";
    byId("shelf-error").textContent = "";
    await action().catch((error) => (byId("shelf-error").textContent = errorText(error)));
    this.#dialog.ariaBusy = "false";
  }

  /** @param {number} first */
  async #list(first) {
    await this.#keeper.flush();
    const { folder, total, games, warnings } = await api.keptGames(first, PAGE);
    const earlier = first > 0 ? byId("kept").children : [];
    byId("kept").replaceChildren(...earlier, ...games.map((game) => this.#item(game)));
    this.#count = first + PAGE;
    byId("shelf-empty").hidden = total > 0;
    byId("shelf-more").hidden = total <= this.#count;
    byId("shelf-folder").textContent = `Kept in ${folder}`;
    byId("shelf-error").textContent = warnings.join("\n");
  }

  /** @param {KeptGame} kept */
  #item({ id, game, title, players, result, fen, plies, has_variations, changed }) {
    const names = players.some(Boolean)
      ? players.map((name) => name || "?").join(" – ")
      : "Analysis";
    const length = `${plies} ${plies === 1 ? "move" : "moves"}${has_variations ? ", with variations" : ""}`;
    const texts = [
      html("b", { class: "clipped" }, names),
      html("small", { class: "clipped" }, title),
      html("small", { class: "clipped" }, length),
      html("small", { class: "clipped" }, dates.format(changed)),
    ];
    const points = html("b", {}, (result && POINTS[result]) ?? "");
    const picture = drawDiagram({ game, fen, moves: [] });
    picture.ariaHidden = "true";
    const open = html("button", { class: "kept" }, picture, html("span", {}, ...texts), points);
    const bin = svg("svg", {}, svg("use", { href: "#icon-delete" }));
    const remove = html(
      "button",
      { class: "plain", "aria-label": "Delete this game", title: "Delete" },
      bin,
    );
    const item = html("li", { class: "row" }, open, remove);
    open.onclick = () => this.#attempt(() => this.#open(id));
    remove.onclick = () => this.#attempt(() => this.#delete(id, item, names));
    return item;
  }

  /** @param {string} id */
  async #open(id) {
    const game = await this.#keeper.load(id);
    if (!game) throw new Error("That game has been deleted.");
    this.#dialog.close();
    await this.#listener.open(game);
  }

  /**
   * @param {string} id
   * @param {HTMLElement} item
   * @param {string} names
   */
  async #delete(id, item, names) {
    await this.#listener.drop(id);
    const study = await this.#keeper.delete(id);
    const undo = html("button", {}, "Put back");
    const gone = html(
      "li",
      { class: "row gone" },
      html("span", { class: "clipped" }, `Deleted: ${names}`),
      undo,
    );
    this.#count -= 1;
    item.replaceWith(gone);
    undo.focus();
    undo.onclick = () => {
      if (study) this.#keeper.adopt(study).changed();
      this.#count += 1;
      gone.replaceWith(item);
    };
  }
}
