/** Starts the page, and wires the parts that belong to no one mode. */

import { Analyse } from "./analyse.js";
import * as api from "./api.js";
import { Chooser } from "./chooser.js";
import { byId, onClick } from "./drawing/dom.js";
import { installSprites } from "./drawing/sprites.js";
import { connectExchange } from "./exchange.js";
import { complain, dismiss } from "./messages.js";
import { newLine } from "./games.js";
import { Play } from "./play.js";
import { Replay } from "./replay.js";
import { recall, remember } from "./storage.js";
import { Table } from "./table.js";

/** @import { Line, Settings } from "./types.js" */

/** @type {Record<string, string | undefined>} The button that each key presses. */
const SHORTCUTS = {
  u: "undo",
  r: "redo",
  h: "hint",
  f: "flip",
  n: "new-game",
  arrowleft: "undo",
  arrowright: "redo",
  home: "first",
  end: "last",
};

/** @param {KeyboardEvent} event */
function shortcut(event) {
  const typing = event.target instanceof Element && event.target.closest("input, select, dialog");
  if (typing || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
  const key = event.key.toLowerCase();
  const button = SHORTCUTS[key];
  if (key === "b") byId("cells").focus();
  if (key === "escape") dismiss();
  if (!button || byId(button).hidden) return;
  event.preventDefault();
  byId(button).click();
}

/** The theme follows the system's until the person chooses one. */
function connectTheme() {
  const { dataset } = document.documentElement;
  dataset.theme = recall("theme", "", "localStorage");
  onClick("theme", () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    dataset.theme = (dataset.theme || system) === "dark" ? "light" : "dark";
    remember("theme", dataset.theme, "localStorage");
  });
}

/** @param {Settings} settings */
async function start(settings) {
  const table = new Table();
  const play = new Play(table, settings);
  const analyse = new Analyse(table, settings);
  const replay = new Replay(table, settings);
  const load = (/** @type {Line} */ line) =>
    table.shown?.mode === play ? play.start(line) : table.show(analyse, line);
  const chooser = new Chooser((line) =>
    table.shown?.mode === analyse ? table.show(analyse, line) : play.start(line),
  );
  connectExchange(table, load);
  onClick("new-game", () => chooser.open(table.shown?.position));
  onClick("to-play", () => table.show(play));
  onClick(
    "to-analyse",
    () => table.shown?.mode === analyse || analyse.open((table.shown ?? play).line),
  );
  onClick("to-replay", () => replay.open());
  onClick("play-here", () => play.start(analyse.line));
  document.addEventListener("keydown", shortcut);

  const mode = recall("mode", settings.match_file ? replay.name : play.name);
  if (mode === replay.name) await replay.open();
  else await table.show(mode === analyse.name ? analyse : play);
  // With nothing shown, the stored game was refused.
  if (!table.shown) await play.start(newLine(settings.game));
}

installSprites();
connectTheme();
onClick("notice-close", dismiss);
api.settings().then(start, (error) => complain(error, () => location.reload()));
