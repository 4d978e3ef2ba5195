/** Pasting and copying positions. */

import * as api from "../api.js";
import { byId, find, onClick } from "../drawing/dom.js";
import { complain, errorText, speak } from "../messages.js";

/** @import { Shown, Table } from "../table.js" */
/** @import { Line } from "../types.js" */

/**
 * @param {Table} table
 * @param {(line: Line) => unknown} load
 */
export function connectExchange(table, load) {
  const field = find("pasted", HTMLInputElement);
  byId("paste").onsubmit = async (event) => {
    event.preventDefault();
    if (!table.shown) return;
    try {
      load(await api.parse(table.shown.position.game, field.value));
      field.value = "";
    } catch (error) {
      complain(`That position was not loaded: ${errorText(error)}`);
    }
  };
  table.watchers.push(({ position }) => {
    if (byId("fen").textContent !== position.fen) byId("fen").textContent = position.fen;
  });
  connectCopy(table, "copy-fen", ({ position }) => position.fen);
  connectCopy(table, "copy-moves", ({ place }) => lineText(place.line));
  connectCopy(table, "copy-game", ({ place }) => api.sgf(place.game.study()));
}

/**
 * The moves up to the board's position, as a line of a position file.
 * @param {Line} line
 */
function lineText({ fen, moves, ply }) {
  const played = moves.slice(0, ply).join(" ");
  if (!fen) return played || "startpos";
  return played ? `${fen} moves ${played}` : fen;
}

/**
 * @param {Table} table
 * @param {string} id
 * @param {(shown: Shown) => string | Promise<string>} write
 */
function connectCopy(table, id, write) {
  const button = byId(id);
  const label = button.textContent;
  onClick(id, async () => {
    const text = table.shown && (await Promise.resolve(write(table.shown)).catch(complain));
    if (!text) return;
    try {
      await navigator.clipboard.writeText(text);
      button.textContent = "Copied";
      speak("Copied");
      setTimeout(() => (button.textContent = label), 1200);
    } catch {
      complain(`The browser would not copy it. Here it is:\n${text}`);
    }
  });
}
