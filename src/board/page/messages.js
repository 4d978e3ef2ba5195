/** What the page tells the person: the headline, errors, and words for a screen reader. */

import { byId, find } from "./drawing/dom.js";
import { pieceName, sprite } from "./drawing/looks.js";

/** @import { Position, Side } from "./types.js" */

/**
 * @param {Position} position
 * @param {string} text
 * @param {{side?: Side | null, busy?: boolean, over?: boolean}} manner
 */
export function headline(position, text, manner = {}) {
  const { side = position.ending?.winner, busy = false, over = position.ending !== null } = manner;
  const status = byId("status");
  if (status.textContent !== text) status.textContent = text;
  find("status-piece", SVGElement).setAttribute("href", sprite(position, side ?? position.mover));
  byId("headline").classList.toggle("busy", busy);
  byId("headline").classList.toggle("over", over);
}

/** @typedef {[label: string, action: () => unknown]} Offer */

/** @type {Offer[]} */
let offers = [];

/**
 * Puts buttons beside the headline, in place of the last ones. A button that is offered again at
 * once is left untouched, so that it keeps the focus and a click that is under way.
 * @param {...Offer} wanted
 */
export function offer(...wanted) {
  offers = wanted;
  queueMicrotask(() => {
    for (const [index, button] of byId("offers").querySelectorAll("button").entries()) {
      const [label = "", action = null] = offers[index] ?? [];
      if (button.textContent !== label) button.textContent = label;
      button.hidden = !label;
      button.onclick = action;
    }
  });
}

/**
 * @param {Position} position
 * @param {{winner: Side | null, reason: string}} ending
 */
export function endingText(position, { winner, reason }) {
  const result = winner ? `${pieceName(position, winner)} wins` : "Draw";
  return reason ? `${result}: ${reason}` : result;
}

/** @param {Position} position */
export function rulesText({ family, summary, line_length }) {
  const homes = family === "neutron" ? " Your home rank is the one that you start on." : "";
  return summary.replace(/\bK\b/, `${line_length}`) + homes;
}

/**
 * Shows what went wrong until it is dismissed or mended.
 * @param {unknown} error
 * @param {() => unknown} [retry]
 */
export function complain(error, retry) {
  inform(errorText(error), retry && ["Try again", retry]);
  byId("notice").classList.add("fault");
}

/**
 * Shows a message until it is dismissed or the board moves on.
 * @param {string} text
 * @param {Offer} [answer]
 */
export function inform(text, answer) {
  const button = byId("notice-action");
  byId("notice").hidden = false;
  byId("notice").classList.remove("fault");
  byId("notice-text").textContent = text;
  button.hidden = !answer;
  button.textContent = answer?.[0] ?? "";
  button.onclick = () => {
    dismiss();
    answer?.[1]();
  };
}

export function dismiss() {
  byId("notice").hidden = true;
}

/** @param {unknown} error */
export const errorText = (error) => (error instanceof Error ? error.message : `${error}`);

/** @param {string} text */
export function speak(text) {
  byId("spoken").textContent = text;
}
