/** A game is a tree of moves. Only `remove` takes a move out of it. */

/** @import { Details, Evaluation, Grade, Result, Seating, Study } from "../types.js" */

/**
 * A move, and the position after it.
 * @typedef {object} MoveNode
 * @property {string} move Empty at the root.
 * @property {number} ply
 * @property {MoveNode | undefined} parent
 * @property {MoveNode[]} children The main line's move comes first.
 * @property {string} comment
 * @property {Grade} [grade]
 * @property {Evaluation} [evaluation]
 */

/**
 * @param {MoveNode | undefined} parent
 * @param {string} move
 */
function sprout(parent, move) {
  /** @type {MoveNode} */
  const node = { move, ply: parent ? parent.ply + 1 : 0, parent, children: [], comment: "" };
  parent?.children.push(node);
  return node;
}

/**
 * @param {MoveNode} node
 * @param {string} move
 */
export const childOf = (node, move) => node.children.find((child) => child.move === move);

/**
 * The nodes from the root to this one.
 * @param {MoveNode} last
 */
export function pathTo(last) {
  const path = [last];
  for (let node = last.parent; node; node = node.parent) path.push(node);
  return path.reverse();
}

/**
 * A node and all that follow it, each before its children.
 * @param {MoveNode} first
 */
export function subtree(first) {
  /** @type {MoveNode[]} */
  const nodes = [];
  const pending = [first];
  for (let node = pending.pop(); node; node = pending.pop()) {
    nodes.push(node);
    pending.push(...node.children.toReversed());
  }
  return nodes;
}

/**
 * @param {string} ours
 * @param {string} theirs
 */
function joinComments(ours, theirs) {
  if (ours.includes(theirs)) return ours;
  return theirs.includes(ours) ? theirs : `${ours}\n${theirs}`;
}

/**
 * A game with no moves.
 * @param {string} game
 * @param {string | null} fen
 * @returns {Study}
 */
export function blankStudy(game, fen = null) {
  const texts = { id: "", event: "", round: "", date: "", manner: "", remark: "" };
  /** @type {Details} */
  const details = { ...texts, players: ["", ""], result: null };
  const id = crypto.randomUUID();
  return { id, revision: 0, game, fen, details, nodes: [{}], end: 0, play: null };
}

export class Game {
  root = sprout(undefined, "");
  /** The main line's last node. Moves that were only tried may follow it. */
  end = this.root;
  /** Counts the changes. */
  version = 0;
  onChange = () => {};

  /** @param {Study} study */
  constructor(study) {
    this.id = study.id;
    this.revision = study.revision;
    this.kind = study.game;
    this.fen = study.fen;
    this.details = structuredClone(study.details);
    /** @type {Seating | null} */
    this.play = study.play;
    this.end = this.#absorb(study);
  }

  get isEmpty() {
    return this.root.children.length === 0;
  }

  changed() {
    this.version += 1;
    this.onChange();
  }

  /**
   * Follows moves from a node, and adds those that are new.
   * @param {MoveNode} from
   * @param {string[]} moves
   * @param {boolean} lengthens Whether moves at the main line's end become part of it.
   */
  add(from, moves, lengthens) {
    let [node, isNew] = [from, false];
    for (const move of moves) {
      const known = childOf(node, move);
      const next = known ?? sprout(node, move);
      const isMain = lengthens && node === this.end && !this.details.result;
      if (isMain) this.#lead(next);
      if (isMain) this.end = next;
      isNew ||= isMain || !known;
      node = next;
    }
    if (isNew) this.changed();
    return node;
  }

  /**
   * Makes the line through a node the main one.
   * @param {MoveNode} node
   */
  promote(node) {
    this.#endAt(this.tipOf(node), null);
    this.changed();
  }

  /**
   * Deletes a move and all that follow it.
   * @param {MoveNode} node
   */
  remove(node) {
    if (!node.parent) return;
    if (this.forkOf(node) === node) this.#endAt(node.parent, null);
    node.parent.children = node.parent.children.filter((child) => child !== node);
    this.changed();
  }

  /** @param {Result} result What the rules say at the main line's end. */
  conclude(result) {
    if (this.details.result) return;
    this.details.result = result;
    this.changed();
  }

  /**
   * Takes in the moves and the main line of another state of this game.
   * @param {Study} study
   */
  restore(study) {
    const before = JSON.stringify(this.study());
    this.#endAt(this.#absorb(study), study.details);
    if (JSON.stringify(this.study()) !== before) this.changed();
  }

  /**
   * Takes in what another tab has kept. Its main line wins only where it carries ours on.
   * @param {Study} study
   */
  join(study) {
    const theirEnd = this.#absorb(study);
    if (theirEnd !== this.end && pathTo(theirEnd).includes(this.end)) {
      this.#endAt(theirEnd, study.details);
    }
    this.revision = study.revision;
    this.changed();
  }

  /**
   * The last node of the main line on the way to this one.
   * @param {MoveNode} node
   */
  forkOf(node) {
    const main = pathTo(this.end);
    return pathTo(node).findLast((step) => main[step.ply] === step) ?? this.root;
  }

  /**
   * Where the line through a node ends.
   * @param {MoveNode} node
   */
  tipOf(node) {
    if (this.forkOf(node) === node) return this.end;
    let tip = node;
    while (tip.children.length > 0) tip = tip.children[0];
    return tip;
  }

  /** @returns {Study} */
  study() {
    const all = subtree(this.root);
    const indices = new Map(all.map((node, index) => [node, index]));
    const nodes = all.map(({ parent, move, comment, grade, evaluation }, index) => ({
      parent: parent && parent !== all[index - 1] ? indices.get(parent) : undefined,
      move: move || undefined,
      comment: comment || undefined,
      grade,
      evaluation,
    }));
    const { id, revision, kind, fen, play } = this;
    const [details, end] = [structuredClone(this.details), all.indexOf(this.end)];
    return { id, revision, game: kind, fen, details, nodes, end, play };
  }

  /**
   * @param {Study} study
   * @returns {MoveNode} The end of its main line.
   */
  #absorb(study) {
    /** @type {MoveNode[]} */
    const nodes = [];
    for (const [index, stored] of study.nodes.entries()) {
      const [parent, move] = [nodes[stored.parent ?? index - 1], stored.move ?? ""];
      const node = index === 0 ? this.root : (childOf(parent, move) ?? sprout(parent, move));
      node.comment = joinComments(node.comment, stored.comment ?? "");
      node.grade ??= stored.grade;
      node.evaluation ??= stored.evaluation;
      nodes.push(node);
    }
    return nodes[study.end];
  }

  /**
   * @param {MoveNode} end
   * @param {Details | null} details Those that hold the result of the line that ends there.
   */
  #endAt(end, details) {
    for (const node of pathTo(end)) this.#lead(node);
    this.end = end;
    this.details.result = details?.result ?? null;
    this.details.manner = details?.manner ?? "";
  }

  /** @param {MoveNode} node */
  #lead(node) {
    const { parent } = node;
    if (parent) parent.children = [node, ...parent.children.filter((child) => child !== node)];
  }
}
