/** The list of a game's moves: the main line in two columns, and variations between its rows. */

import { byId, html, markCurrent } from "../drawing/dom.js";
import { GRADE_SIGNS } from "../drawing/notation.js";
import { pathTo, subtree } from "../game/game.js";
import { Place } from "../game/place.js";
import { onPress } from "./press.js";

/** @import { Game, MoveNode } from "../game/game.js" */
/** @import { Shown, Table } from "../table.js" */

/** In a larger tree, a variation shows only its first move until it is entered. */
const MOST_UNFOLDED = 3000;
const DEEPEST_INDENT = 5;

export class MoveList {
  #list = byId("moves");
  /** @type {{game: Game, version: number, tip: MoveNode | undefined} | undefined} */
  #drawn;
  /** @type {MoveNode[]} One for each button. */
  #nodes = [];
  /** @type {MoveNode | undefined} */
  #current;
  /** Whether a pointer is at work in the list, which must then stay where it is. */
  #held = false;
  /** 1 if the second player moves first. */
  #skipped = 0;
  #table;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    table.watchers.push((shown) => this.#show(shown));
    const hold = (/** @type {Event} */ { target }) => {
      this.#held = target instanceof Node && this.#list.contains(target);
    };
    for (const type of ["pointermove", "pointerdown"]) document.addEventListener(type, hold);
    document.addEventListener("keydown", () => (this.#held = false));
  }

  /** @param {Shown} shown */
  #show({ place, position }) {
    const { game, node, path } = place;
    const drawn = this.#drawn;
    const isFoldedElsewhere = drawn?.tip && drawn.tip !== path.at(-1);
    const isStale = drawn?.game !== game || drawn.version !== game.version || isFoldedElsewhere;
    const { scrollTop } = this.#list;
    if (isStale) {
      const folds = subtree(game.root).length > MOST_UNFOLDED;
      this.#drawn = { game, version: game.version, tip: folds ? path.at(-1) : undefined };
      this.#skipped = position.first_mover === "o" ? 1 : 0;
      this.#nodes = [];
      this.#list.replaceChildren(this.#items(game, (step) => !folds || path[step.ply] === step));
    }
    if (!isStale && node === this.#current) return;
    markCurrent(this.#list, this.#nodes.indexOf(node));
    if (this.#held || node === this.#current) this.#list.scrollTop = scrollTop;
    else if (!node.parent) this.#list.scrollTop = 0;
    this.#current = node;
  }

  /**
   * @param {Game} game
   * @param {(node: MoveNode) => boolean} unfolds
   */
  #items(game, unfolds) {
    const items = document.createDocumentFragment();
    /** @type {HTMLElement | undefined} */
    let row;
    for (const node of pathTo(game.end).slice(1)) {
      const { number, isSecond } = this.#turn(node);
      if (!row || !isSecond) {
        row = html("li", { class: "pair" }, html("small", {}, `${number}.`));
        if (isSecond) row.append(html("span", {}, "…"));
        items.append(row);
      }
      row.append(this.#button(game, node));
      const others = node.parent?.children.slice(1) ?? [];
      this.#addVariations(items, game, others, unfolds);
      if (others.length > 0) row = undefined;
    }
    this.#addVariations(items, game, game.end.children, unfolds);
    return items;
  }

  /**
   * A variation is one item, or several if others branch off it.
   * @param {DocumentFragment} items
   * @param {Game} game
   * @param {MoveNode[]} firsts
   * @param {(node: MoveNode) => boolean} unfolds
   */
  #addVariations(items, game, firsts, unfolds) {
    const pending = firsts.toReversed().map((start) => ({ start, depth: 0, opens: true }));
    for (let part = pending.pop(); part; part = pending.pop()) {
      const { start, depth, opens } = part;
      const item = html("li", { class: opens ? "variation opens" : "variation" });
      item.style.setProperty("--depth", `${Math.min(depth, DEEPEST_INDENT)}`);
      items.append(item);
      /** @type {MoveNode | undefined} */
      let node = start;
      while (node) {
        const { number, isSecond } = this.#turn(node);
        const label = isSecond ? (node === start ? `${number}…` : "") : `${number}.`;
        item.append(html("span", {}, html("small", {}, label), this.#button(game, node)));
        const others = opens && node === start ? [] : (node.parent?.children.slice(1) ?? []);
        node = unfolds(node) ? node.children[0] : undefined;
        if (others.length === 0) continue;
        if (node) pending.push({ start: node, depth, opens: false });
        for (const start of others.reverse())
          pending.push({ start, depth: depth + 1, opens: true });
        break;
      }
    }
  }

  /** @param {MoveNode} node */
  #turn({ ply }) {
    return {
      number: Math.ceil((ply + this.#skipped) / 2),
      isSecond: (ply + this.#skipped) % 2 === 0,
    };
  }

  /**
   * The buttons are no tab stops, since the arrow keys step through a game of any length.
   * @param {Game} game
   * @param {MoveNode} node
   */
  #button(game, node) {
    const button = html("button", { tabindex: -1 }, node.move);
    const sign = node.grade && GRADE_SIGNS[node.grade];
    if (sign) Object.assign(button, { className: node.grade }).dataset.sign = sign;
    if (node.comment) button.classList.add("commented");
    this.#nodes.push(node);
    return onPress(button, () => this.#table.go(() => Place.of(game, node)));
  }
}
