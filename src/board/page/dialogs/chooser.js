/** The new-game dialog. */

import * as api from "../api.js";
import { byId, find, html, onClick } from "../drawing/dom.js";
import { pieceName } from "../drawing/looks.js";
import { LEVELS, LIMITS, peopleIn, SIDES, usualSeats } from "../game/seats.js";
import { errorText, rulesText } from "../messages.js";
import { connectEngines } from "../panels/lines.js";

/** @import { Choice, Player, Position, Seats, Settings } from "../types.js" */

/** @typedef {(game: string, seats: Seats | null, swap2: boolean) => unknown} Start */

export class Chooser {
  #dialog = find("chooser", HTMLDialogElement);
  #side = find("chooser-side", HTMLSelectElement);
  #strength = find("chooser-strength", HTMLSelectElement);
  #swap2 = find("chooser-swap2", HTMLInputElement);
  #engine;
  #choices;
  #choice;
  /** The engine's seat as it last was, for a limit that the dialog does not offer. */
  #opponent = usualSeats().o;

  /**
   * @param {Settings} settings
   * @param {Start} start With no seats, the game is for analysis.
   */
  constructor({ games, engines }, start) {
    this.#choices = games;
    this.#choice = games[0];
    this.#engine = connectEngines("chooser-engine", engines);
    byId("chooser-opponent").hidden = this.#engine.hidden;
    onClick("chooser-cancel", () => this.#dialog.close());
    byId("chooser-form").oninput = () => this.#describe();
    byId("chooser-form").onsubmit = async (event) => {
      event.preventDefault();
      const position = await this.#describe();
      if (!position) return;
      this.#dialog.close();
      start(position.game, this.#seats(), position.takes_swap2 && this.#swap2.checked);
    };
  }

  /**
   * @param {Position | undefined} position The game that is offered first.
   * @param {boolean} analyses
   */
  open(position, analyses) {
    const sizes = position ? [position.rows, position.columns, position.line_length] : [];
    const choice = this.#choices.find(({ name }) => name === position?.choice);
    this.#pick(choice ?? this.#choices[0], sizes);
    byId("choices").replaceChildren(...this.#choices.map((choice) => this.#item(choice)));
    const seats = usualSeats();
    this.#side.value = analyses ? "analyse" : peopleIn(seats).join("") || "engines";
    this.#opponent = seats.o.engine === null ? seats.x : seats.o;
    const { engine, strength, amount } = this.#opponent;
    const labels = {
      ...LEVELS,
      [strength]: LEVELS[strength] ?? `${LIMITS[strength].label} ${amount}`,
    };
    const options = Object.entries(labels).map(([value, label]) => new Option(label, value));
    this.#strength.replaceChildren(...options);
    this.#strength.value = strength;
    this.#engine.selectedIndex = engine !== null && engine < this.#engine.length ? engine : 0;
    this.#describe();
    this.#dialog.showModal();
  }

  /** @param {Choice} choice */
  #item(choice) {
    const radio = html("input", { type: "radio", name: "game" });
    radio.checked = radio.autofocus = choice === this.#choice;
    radio.oninput = () => this.#pick(choice, []);
    return html("label", { class: "tile" }, radio, choice.title);
  }

  /**
   * @param {Choice} choice
   * @param {(number | null)[]} sizes
   */
  #pick(choice, sizes) {
    this.#choice = choice;
    const fields = choice.dimensions.map(({ label, usual, ...range }, index) => {
      const attributes = { type: "number", required: "", value: sizes[index] ?? usual, ...range };
      return html("label", { class: "field" }, label, html("input", attributes));
    });
    byId("sizes").replaceChildren(...fields);
  }

  /** The chosen game's name, unless a size is out of range. */
  #gameName() {
    const { name, dimensions } = this.#choice;
    const sizes = [...byId("sizes").querySelectorAll("input")].map((field, index) => {
      if (field.validity.valid) return field.valueAsNumber;
      const { label, min, max, step } = dimensions[index];
      const range =
        min + step === max ? `${min} or ${max}` : `a whole number from ${min} to ${max}`;
      throw new Error(`${label} must be ${range}.`);
    });
    return sizes.length > 0 ? `${name}:${sizes}` : name;
  }

  /** Fits the dialog to what is chosen, and gives that game's start if there is one. */
  async #describe() {
    const hasEngine = !["xo", "analyse"].includes(this.#side.value);
    this.#strength.disabled = this.#engine.disabled = !hasEngine;
    try {
      const game = this.#gameName();
      const position = await api.position({ game, fen: null, moves: [], ply: 0 });
      if (game !== this.#gameName()) return undefined;
      this.#swap2.disabled = !position.takes_swap2 || this.#side.value === "analyse";
      const swaps = this.#swap2.checked && !this.#swap2.disabled;
      for (const [index, side] of SIDES.entries()) {
        const role = ["The opener", "The chooser"][index];
        this.#side.options[index].text = swaps ? role : pieceName(position, side);
      }
      byId("chooser-rules").textContent = rulesText(position);
      byId("chooser-error").textContent = "";
      return position;
    } catch (error) {
      byId("chooser-error").textContent = errorText(error);
      return undefined;
    }
  }

  /** @returns {Seats | null} */
  #seats() {
    const { value } = this.#side;
    if (value === "analyse") return null;
    const people = value === "random" ? SIDES[Math.floor(2 * Math.random())] : value;
    /** @type {(side: string) => Player} */
    const player = (side) => ({
      engine: people === side || people === "xo" ? null : this.#engine.selectedIndex,
      strength: this.#strength.value,
      amount: this.#opponent.amount,
    });
    return { x: player("x"), o: player("o") };
  }
}
