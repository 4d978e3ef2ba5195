/** The new-game dialog. */

import * as api from "./api.js";
import { byId, find, html, onClick } from "./drawing/dom.js";
import { CHOICES, choiceOf } from "./games.js";
import { errorText } from "./messages.js";
import { newLine } from "./games.js";

/** @import { Choice } from "./games.js" */
/** @import { Line, Position } from "./types.js" */

export class Chooser {
  #dialog = find("chooser", HTMLDialogElement);
  #choice = CHOICES[0];

  /** @param {(line: Line) => unknown} start */
  constructor(start) {
    onClick("chooser-cancel", () => this.#dialog.close());
    byId("chooser-form").onsubmit = async (event) => {
      event.preventDefault();
      const line = newLine(this.#gameName());
      try {
        await api.position(line);
        this.#dialog.close();
        start(line);
      } catch (error) {
        byId("chooser-error").textContent = errorText(error);
      }
    };
  }

  /** @param {Position | undefined} position The game that is offered first. */
  open(position) {
    const sizes = position ? [position.rows, position.columns, position.line_length] : [];
    this.#pick((position && choiceOf(position)) ?? CHOICES[0], sizes);
    byId("choices").replaceChildren(...CHOICES.map((choice) => this.#item(choice)));
    this.#dialog.showModal();
  }

  /** @param {Choice} choice */
  #item(choice) {
    const radio = html("input", { type: "radio", name: "game" });
    radio.checked = radio.autofocus = choice === this.#choice;
    radio.onchange = () => this.#pick(choice, []);
    const text = html(
      "span",
      {},
      html("b", {}, choice.title),
      " ",
      html("small", {}, choice.pitch),
    );
    return html("label", {}, radio, text);
  }

  /**
   * @param {Choice} choice
   * @param {(number | null)[]} sizes
   */
  #pick(choice, sizes) {
    this.#choice = choice;
    const fields = choice.dimensions.map(({ label, usual, ...range }, index) => {
      const attributes = { type: "number", required: "", value: sizes[index] ?? usual, ...range };
      return html("label", {}, label, html("input", attributes));
    });
    byId("sizes").replaceChildren(...fields);
    byId("chooser-error").textContent = "";
  }

  #gameName() {
    const sizes = [...byId("sizes").querySelectorAll("input")].map((field) => field.valueAsNumber);
    return sizes.length > 0 ? `${this.#choice.name}:${sizes}` : this.#choice.name;
  }
}
