/** Where a mode stands in a game: a line through its tree, and a position on that line. */

import { childOf, pathTo } from "./game.js";

/** @import { Game, MoveNode } from "./game.js" */
/** @import { Line } from "../types.js" */

export class Place {
  /**
   * @param {Game} game
   * @param {MoveNode[]} path From the root to the line's end.
   * @param {number} ply
   */
  constructor(game, path, ply) {
    this.game = game;
    this.path = path;
    this.ply = Math.min(ply, path.length - 1);
  }

  /**
   * @param {Game} game
   * @param {MoveNode} node
   */
  static of(game, node = game.end) {
    return new Place(game, pathTo(game.tipOf(node)), node.ply);
  }

  /**
   * A line, as far as the game has its moves.
   * @param {Game} game
   * @param {{moves: string[], ply: number}} line
   */
  static along(game, { moves, ply }) {
    let node = game.root;
    for (const move of moves) {
      const child = childOf(node, move);
      if (!child) break;
      node = child;
    }
    return Place.of(game, node).at(Math.min(ply, node.ply));
  }

  get node() {
    return this.path[this.ply];
  }

  /** The plies of the whole line. */
  get length() {
    return this.path.length - 1;
  }

  get isOnMainLine() {
    return this.game.forkOf(this.node) === this.node;
  }

  /** @returns {Line} */
  get line() {
    const moves = this.path.slice(1).map((node) => node.move);
    return { game: this.game.kind, fen: this.game.fen, moves, ply: this.ply };
  }

  /** @param {number} ply */
  at(ply) {
    return new Place(this.game, this.path, ply);
  }

  /** The same place after the game has changed, or the nearest that is left. */
  mended() {
    return Place.along(this.game, this.line);
  }
}
