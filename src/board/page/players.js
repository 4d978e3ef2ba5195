/** Who plays each side, and how strongly. */

import { byId, html, svg } from "./drawing/dom.js";
import { pieceName, sprite } from "./drawing/looks.js";
import { recall, remember } from "./storage.js";

/** @import { Position, Side, Strength } from "./types.js" */

/**
 * @typedef {object} Player
 * @property {number | null} engine Its place in the server's list, or null for a person.
 * @property {string} strength A key of `LEVELS` or of `LIMITS`.
 * @property {number} amount The size of a limit.
 */

const LEVELS = { easy: "Easy", medium: "Medium", hard: "Hard", full: "Full strength" };

/** @type {Record<string, {label: string, value: number, min: number, max: number, step: string}>} */
const LIMITS = {
  seconds: { label: "Seconds", value: 3, min: 0.01, max: 3600, step: "any" },
  depth: { label: "Depth", value: 4, min: 1, max: 100, step: "1" },
  nodes: { label: "Nodes", value: 10000, min: 1, max: 1e10, step: "1" },
};

/** @type {Side[]} */
const SIDES = ["x", "o"];

export class Players {
  /** @type {Record<Side, Player>} */
  #players = recall("players", {
    x: { engine: null, strength: "medium", amount: 1 },
    o: { engine: 0, strength: "medium", amount: 1 },
  });
  #drawnFor = "";
  #engines;
  #changed;

  /**
   * @param {string[]} engines
   * @param {() => void} changed
   */
  constructor(engines, changed) {
    this.#engines = engines;
    this.#changed = changed;
    for (const player of Object.values(this.#players)) {
      if (player.engine !== null && player.engine >= engines.length) player.engine = 0;
    }
  }

  /** @param {Side} side */
  isPerson(side) {
    return this.#players[side].engine === null;
  }

  get people() {
    return SIDES.filter((side) => this.isPerson(side)).length;
  }

  /**
   * The engine that plays a side, or the first one if a person does.
   * @param {Side} side
   */
  engine(side) {
    const engine = this.#players[side].engine ?? 0;
    return { engine, name: this.#engines[engine] };
  }

  /**
   * @param {Side} side
   * @returns {Strength}
   */
  strength(side) {
    const { strength, amount } = this.#players[side];
    if (strength === "seconds") return { movetime: Math.round(amount * 1000) };
    if (strength === "depth") return { depth: amount };
    return strength === "nodes" ? { nodes: amount } : { level: strength };
  }

  /** @param {Position} position */
  show(position) {
    if (this.#drawnFor === position.game) return;
    this.#drawnFor = position.game;
    byId("players").replaceChildren(...SIDES.map((side) => this.#row(position, side)));
  }

  /**
   * @param {Position} position
   * @param {Side} side
   */
  #row(position, side) {
    const player = this.#players[side];
    const name = pieceName(position, side);
    const { who, strength, amount } = this.#controls(name);
    const fill = () => {
      const { label, min, max, step } = LIMITS[player.strength] ?? {};
      who.value = `${player.engine ?? ""}`;
      strength.value = player.strength;
      strength.hidden = player.engine === null;
      amount.hidden = strength.hidden || !label;
      Object.assign(amount, { min, max, step, value: player.amount });
    };
    const icon = svg("use", { href: sprite(position, side) });
    const picture = svg("svg", { viewBox: "-.5 -.5 1 1", "aria-hidden": "true" }, icon);
    const row = html("div", { class: "row" }, picture, who, strength, amount);
    row.onchange = ({ target }) => {
      if (target === amount && !amount.reportValidity()) return;
      player.engine = who.value === "" ? null : Number(who.value);
      player.strength = strength.value;
      if (target === amount) player.amount = amount.valueAsNumber;
      if (target === strength) player.amount = LIMITS[player.strength]?.value ?? 1;
      remember("players", this.#players);
      fill();
      this.#changed();
    };
    fill();
    return row;
  }

  /** @param {string} name */
  #controls(name) {
    const engines = this.#engines.map((engine, index) => new Option(engine, `${index}`));
    const levels = Object.entries(LEVELS).map(([value, label]) => new Option(label, value));
    const limits = Object.entries(LIMITS).map(([value, { label }]) => new Option(label, value));
    return {
      who: html(
        "select",
        { "aria-label": `${name}'s player` },
        new Option("Person", ""),
        ...engines,
      ),
      strength: html(
        "select",
        { "aria-label": `${name}'s strength` },
        html("optgroup", { label: "Level" }, ...levels),
        html("optgroup", { label: "Limit for each move" }, ...limits),
      ),
      amount: html("input", { type: "number", required: "", "aria-label": `${name}'s limit` }),
    };
  }
}
