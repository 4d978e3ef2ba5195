/** Starts the page, and wires the modes to each other. */

import * as api from "./api.js";
import { Chooser } from "./dialogs/chooser.js";
import { Files } from "./dialogs/files.js";
import { Shelf } from "./dialogs/shelf.js";
import { onClick } from "./drawing/dom.js";
import { installSprites } from "./drawing/sprites.js";
import { Keeper } from "./game/keeper.js";
import { Place } from "./game/place.js";
import { connectKeys } from "./keys.js";
import { complain, dismiss } from "./messages.js";
import { Analyse } from "./modes/analyse.js";
import { Play } from "./modes/play.js";
import { Replay, tellOfReading } from "./modes/replay.js";
import { Review } from "./modes/review.js";
import { Setup } from "./modes/setup.js";
import { connectEditing } from "./panels/editing.js";
import { connectExchange } from "./panels/exchange.js";
import { MoveList } from "./panels/moves.js";
import { recall, remember } from "./storage.js";
import { Table } from "./table.js";

/** @import { Settings } from "./types.js" */
/** @typedef {{play: Play, analyse: Analyse, review: Review, replay: Replay, setup: Setup}} Modes */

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

/**
 * Each mode, where this tab left it.
 * @param {Table} table
 * @param {Settings} settings
 * @returns {Promise<Modes>}
 */
async function restoreModes(table, settings) {
  const blank = () => table.keeper.begin(settings.game);
  const placeOf = async (/** @type {string} */ mode) =>
    (await table.keeper.marked(mode)) ?? blank();
  const play = new Play(table, settings, await placeOf("play"));
  const analyse = new Analyse(table, settings, await placeOf("analyse"));
  const reviewed = recall("mode", play.name) === "review" ? await placeOf("review") : blank();
  const setup = new Setup(table, blank(), {
    play: (start) => play.takeUp(start),
    analyse: (start) => table.show(analyse, start),
  });
  const review = new Review(table, settings, reviewed);
  return { play, analyse, review, replay: new Replay(table, settings, blank()), setup };
}

/**
 * @param {Table} table
 * @param {Modes} modes
 */
function connectModes(table, { play, analyse, review, replay, setup }) {
  /** @type {(id: string, action: Parameters<Table["withLatest"]>[0]) => void} */
  const on = (id, action) => onClick(id, () => table.withLatest(action));
  on("to-play", () => table.show(play));
  on("to-analyse", ({ mode, place }) => {
    if (mode === review) table.show(analyse, place);
    else if (mode !== analyse) analyse.open(place);
  });
  on("to-review", ({ place }) => review.open(place));
  on("to-replay", () => replay.open());
  on("to-setup", ({ mode, place }) => setup.open(mode, place));
  on("play-here", ({ place }) => play.takeUp(place));
}

/**
 * The ways in which a game comes to the board.
 * @param {Table} table
 * @param {Settings} settings
 * @param {Modes} modes
 */
function connectSources(table, settings, modes) {
  const { keeper } = table;
  const { play, analyse, replay } = modes;
  const chooser = new Chooser(settings, (kind, seats, swap2) =>
    seats ? play.begin({ kind, fen: null }, seats, swap2) : table.show(analyse, keeper.begin(kind)),
  );
  onClick("new-game", () => chooser.open(table.shown?.position, table.shown?.mode === analyse));
  connectExchange(table, (line) => {
    const place = keeper.beginWith(line);
    return table.shown?.mode === play ? play.takeUp(place) : table.show(analyse, place);
  });
  new Files(table, settings, {
    many: (source) => replay.openFile(source),
    one: async (record) => {
      const game = await keeper.take(record.study);
      if (await table.show(analyse, Place.of(game))) tellOfReading(record, table.shown?.position);
    },
  });
  new Shelf(keeper, {
    open: (game) => {
      const variation = game.play?.variation;
      const place = variation ? Place.along(game, variation) : Place.of(game);
      const isUnderWay = game.play && (variation || !game.details.result);
      return table.show(isUnderWay ? play : analyse, place, { still: true });
    },
    drop: (id) => {
      const isShown = table.latest?.place.game.id === id;
      for (const mode of Object.values(modes).filter(({ place }) => place.game.id === id)) {
        mode.place = keeper.begin(mode.place.game.kind);
        if (mode !== replay) keeper.mark(mode.name, mode.place);
      }
      return isShown && table.show(play, play.place, { still: true });
    },
  });
}

/** @param {Settings} settings */
async function start(settings) {
  const table = new Table(new Keeper());
  table.keeper.recover();
  const modes = await restoreModes(table, settings);
  const { play, analyse, review, replay } = modes;
  new MoveList(table);
  connectEditing(table);
  connectModes(table, modes);
  connectSources(table, settings, modes);
  connectKeys(table);

  const mode = recall("mode", settings.match_file ? replay.name : play.name);
  if (mode === replay.name) await replay.open();
  else if (mode === review.name) await review.open(review.place);
  else await table.show(mode === analyse.name ? analyse : play);
  // With nothing shown, the stored game was refused.
  if (!table.latest) await play.takeUp(table.keeper.begin(settings.game));
}

installSprites();
connectTheme();
onClick("notice-close", dismiss);
api.settings().then(start, (error) => complain(error, () => location.reload()));
