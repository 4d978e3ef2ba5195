/** The list of a file's games, with its filters and pages. */

import * as api from "../api.js";
import { byId, enable, find, html, markCurrent, onClick, refill } from "../drawing/dom.js";
import { POINTS } from "../drawing/notation.js";
import { complain } from "../messages.js";
import { onPress } from "./press.js";

/** @import { GameList } from "../types.js" */

const PAGE = 50;

export class Listing {
  /** @type {string | null} */
  #file = null;
  /** @type {GameList | undefined} */
  #list;
  /** The place of the page's first game among those that the filters admit. */
  #first = 0;
  #current = 0;
  #requests = 0;
  #player = find("filter-player", HTMLSelectElement);
  #result = find("filter-result", HTMLSelectElement);
  #choose;

  /** @param {(index: number) => void} choose */
  constructor(choose) {
    this.#choose = choose;
    const turnTo = (/** @type {number} */ first) => this.#fetch(Math.max(first, 0)).catch(complain);
    onClick("earlier", () => turnTo(this.#first - PAGE));
    onClick("later", () => turnTo(this.#first + PAGE));
    this.#player.onchange = this.#result.onchange = () => turnTo(0);
  }

  /**
   * Lists the page with a game. The filters stay unless the file is another.
   * @param {string | null} file
   * @param {number} index
   */
  open(file, index) {
    if (file !== this.#file) this.#player.value = this.#result.value = "";
    const isFiltered = this.#player.value || this.#result.value;
    this.#file = file;
    return this.#fetch(isFiltered ? this.#first : index - (index % PAGE));
  }

  /** @returns {Promise<boolean>} Whether there are more games than there were. */
  async refresh() {
    const before = this.#list?.total ?? 0;
    return (await this.#fetch(this.#first)).total > before;
  }

  /** Turns to the last page, and gives the last game's index. */
  async newest() {
    const last = Math.max((this.#list?.total ?? 0) - 1, 0);
    return (await this.#fetch(last - (last % PAGE))).games.at(-1)?.index;
  }

  /** @param {number} index */
  mark(index) {
    this.#current = index;
    markCurrent(byId("games"), this.#list?.games.findIndex((game) => game.index === index) ?? -1);
  }

  /**
   * @param {number} first
   * @returns {Promise<GameList>}
   */
  async #fetch(first) {
    const player = this.#player.value || undefined;
    for (const option of this.#result.querySelectorAll("option")) {
      option.disabled = !player && ["won", "lost"].includes(option.value);
      if (option.disabled && option.selected) this.#result.value = "";
    }
    const request = ++this.#requests;
    const turns = first !== this.#first;
    this.#first = first;
    const query = { first, count: PAGE, player, result: this.#result.value || undefined };
    const list = await api.games(this.#file, query);
    if (request !== this.#requests) return list;
    if (first > 0 && list.games.length === 0) return this.#fetch(0);
    if (JSON.stringify(list) !== JSON.stringify(this.#list)) this.#draw(list, turns);
    return list;
  }

  /**
   * @param {GameList} list
   * @param {boolean} turns Whether it is another page.
   */
  #draw(list, turns) {
    const { games, total, unfiltered, players, is_match } = list;
    if (`${players}` !== `${this.#list?.players}` || is_match !== this.#list?.is_match) {
      const { value } = this.#player;
      const all = new Option(is_match ? "All engines" : "All players", "");
      this.#player.replaceChildren(all);
      for (const name of players)
        this.#player.append(new Option(name, name, false, name === value));
    }
    this.#list = list;
    const { scrollTop } = byId("games");
    const mixed = games.some(({ game }) => game !== games[0].game);
    const none = unfiltered > 0 ? "No game fits the filters." : "No game has ended yet.";
    const items = games.map((game) => this.#item(game, mixed));
    refill(byId("games"), total > 0 ? items : [html("li", { class: "note" }, none)]);
    this.mark(this.#current);
    byId("games").scrollTop = turns ? 0 : scrollTop;
    const range = total > PAGE ? `${this.#first + 1}–${this.#first + games.length} of ` : "";
    byId("page-range").textContent = `${range}${total} ${total === 1 ? "game" : "games"}`;
    byId("earlier").hidden = byId("later").hidden = total <= PAGE;
    enable("earlier", this.#first > 0);
    enable("later", this.#first + PAGE < total);
  }

  /**
   * @param {GameList["games"][number]} summary
   * @param {boolean} namesGame
   */
  #item({ index, game, round, p1, p2, result, reason, is_forfeit }, namesGame) {
    const title = [game, round && `round ${round}`, reason].filter(Boolean).join(" · ");
    const button = html(
      "button",
      { title },
      html("small", {}, `${index + 1}`),
      html("span", { class: "clipped" }, p1 || p2 ? `${p1 || "?"} – ${p2 || "?"}` : "No names"),
      html(
        "small",
        { class: is_forfeit ? "fault" : "" },
        is_forfeit ? "forfeit" : namesGame ? game : "",
      ),
      html("b", {}, (result && POINTS[result]) ?? ""),
    );
    return html(
      "li",
      {},
      onPress(button, () => this.#choose(index)),
    );
  }
}
