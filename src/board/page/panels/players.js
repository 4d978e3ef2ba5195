/** The Players card. */

import { byId, html, svg } from "../drawing/dom.js";
import { pieceName, sprite } from "../drawing/looks.js";
import { LEVELS, LIMITS, SIDES } from "../game/seats.js";

/** @import { Player, Position, Seats, Side } from "../types.js" */

export class Players {
  /** @type {Seats | undefined} */
  #drawnFor;
  #engines;
  #changed;

  /**
   * @param {string[]} engines
   * @param {(side: Side) => void} changed
   */
  constructor(engines, changed) {
    this.#engines = engines;
    this.#changed = changed;
  }

  /**
   * @param {Seats} seats The card edits them in place.
   * @param {Position} position
   */
  show(seats, position) {
    if (this.#drawnFor === seats) return;
    this.#drawnFor = seats;
    byId("players").replaceChildren(...SIDES.map((side) => this.#row(seats[side], position, side)));
  }

  /**
   * @param {Player} player
   * @param {Position} position
   * @param {Side} side
   */
  #row(player, position, side) {
    const { who, strength, amount } = this.#controls(pieceName(position, side));
    const fault = html("p", { class: "fault", role: "alert" });
    const fill = () => {
      const { label, min, max, step } = LIMITS[player.strength] ?? {};
      who.value = `${player.engine ?? ""}`;
      strength.value = player.strength;
      strength.hidden = player.engine === null;
      amount.hidden = strength.hidden || !label;
      Object.assign(amount, { min, max, step, value: player.amount });
      explain();
    };
    const explain = () => {
      const isValid = amount.hidden || amount.validity.valid;
      amount.ariaInvalid = `${!isValid}`;
      fault.textContent = isValid ? "" : limitText(player);
      return isValid;
    };
    const icon = svg("use", { href: sprite(position, side) });
    const picture = svg("svg", { viewBox: "-.5 -.5 1 1", "aria-hidden": "true" }, icon);
    const row = html(
      "div",
      { class: "seat" },
      picture,
      html("div", {}, who, strength, amount, fault),
    );
    amount.oninput = explain;
    row.onchange = ({ target }) => {
      if (target === amount && !explain()) return;
      player.engine = who.value === "" ? null : Number(who.value);
      player.strength = strength.value;
      if (target === amount) player.amount = amount.valueAsNumber;
      if (target === strength) player.amount = LIMITS[player.strength]?.value ?? 1;
      fill();
      this.#changed(side);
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

/** @param {Player} player */
function limitText({ strength, amount }) {
  const { label, min, max, step } = LIMITS[strength];
  const range = `from ${min} to ${max.toLocaleString("en")}`;
  return `${label} must be a ${step === "1" ? "whole " : ""}number ${range}. It stays at ${amount}.`;
}
