/** The keyboard's shortcuts. */

import { byId } from "./drawing/dom.js";
import { dismiss } from "./messages.js";
import { switchVariation } from "./panels/editing.js";

/** @import { Table } from "./table.js" */

/** @type {Record<string, string | undefined>} The button that each key presses. */
const SHORTCUTS = {
  u: "undo",
  r: "redo",
  h: "hint",
  f: "flip",
  n: "new-game",
  m: "main-line",
  "[": "previous-mistake",
  "]": "next-mistake",
  arrowleft: "undo",
  arrowright: "redo",
  home: "first",
  end: "last",
};

/** @param {Table} table */
export function connectKeys(table) {
  document.addEventListener("keydown", (event) => {
    const { target, altKey, ctrlKey, metaKey } = event;
    const typing = target instanceof Element && target.closest("input, select, textarea, dialog");
    if (typing || event.defaultPrevented || altKey || ctrlKey || metaKey) return;
    const key = event.key.toLowerCase();
    const button = SHORTCUTS[key];
    if (key === "b") byId("cells").focus();
    if (key === "escape") dismiss();
    const isVertical = ["arrowup", "arrowdown"].includes(key) && byId("moves").checkVisibility();
    if (isVertical && switchVariation(table, key === "arrowup" ? -1 : 1)) event.preventDefault();
    if (!button || !byId(button).checkVisibility()) return;
    event.preventDefault();
    byId(button).click();
  });
}
