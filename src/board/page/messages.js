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

/**
 * Puts a button beside the headline or, with no arguments, takes it away.
 * @param {string} [label]
 * @param {() => unknown} [action]
 */
export function offer(label, action) {
  const button = byId("proceed");
  button.hidden = !label;
  button.textContent = label ?? "";
  button.onclick = action ?? null;
}

/**
 * @param {Position} position
 * @param {{winner: Side | null, reason: string}} ending
 */
export function endingText(position, { winner, reason }) {
  return `${winner ? `${pieceName(position, winner)} wins` : "Draw"}: ${reason}`;
}

/**
 * Shows what went wrong until it is dismissed or mended.
 * @param {unknown} error
 * @param {() => unknown} [retry]
 */
export function complain(error, retry) {
  byId("notice").hidden = false;
  byId("notice-text").textContent = errorText(error);
  byId("notice-retry").hidden = !retry;
  byId("notice-retry").onclick = () => {
    dismiss();
    retry?.();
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
