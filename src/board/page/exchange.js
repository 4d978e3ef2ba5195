/** Pasting and copying positions. */

import * as api from "./api.js";
import { byId, find, onClick } from "./drawing/dom.js";
import { complain, errorText, speak } from "./messages.js";
import { lineText } from "./games.js";

/** @import { Table } from "./table.js" */
/** @import { Line } from "./types.js" */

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
      load(await api.parse(table.shown.line.game, field.value));
      field.value = "";
    } catch (error) {
      complain(`That position was not loaded: ${errorText(error)}`);
    }
  };
  connectCopy("copy-fen", () => table.shown?.position.fen);
  connectCopy("copy-moves", () => table.shown && lineText(table.shown.line));
}

/**
 * @param {string} id
 * @param {() => string | undefined} text
 */
function connectCopy(id, text) {
  const button = byId(id);
  const label = button.textContent;
  onClick(id, async () => {
    try {
      await navigator.clipboard.writeText(text() ?? "");
      button.textContent = "Copied";
      speak("Copied");
      setTimeout(() => (button.textContent = label), 1200);
    } catch {
      complain(`The browser would not copy it. Here it is:\n${text()}`);
    }
  });
}
