/** Saving a game, and opening games by file, drop or paste. */

import * as api from "../api.js";
import { byId, find, html, onClick } from "../drawing/dom.js";
import { complain, errorText } from "../messages.js";

/** @import { Shown, Table } from "../table.js" */
/** @import { RecordedGame, Settings } from "../types.js" */

/**
 * @typedef {object} Listener
 * @property {(record: RecordedGame) => Promise<unknown>} one The file has one game.
 * @property {(source: {key: string, name: string}) => Promise<unknown>} many
 */

const PASTED = "The pasted text";

export class Files {
  #dialog = find("opener", HTMLDialogElement);
  #text = find("open-text", HTMLTextAreaElement);
  #table;
  #settings;
  #listener;

  /**
   * @param {Table} table
   * @param {Settings} settings
   * @param {Listener} listener
   */
  constructor(table, settings, listener) {
    this.#table = table;
    this.#settings = settings;
    this.#listener = listener;
    onClick("save", () => table.shown && save(table.shown).catch(complain));
    this.#connectDialog();
    this.#connectDrop();
    document.addEventListener("paste", (event) => this.#paste(event));
  }

  #connectDialog() {
    const picker = find("open-file", HTMLInputElement);
    onClick("open", () => {
      byId("open-error").textContent = "";
      this.#dialog.showModal();
    });
    onClick("open-cancel", () => this.#dialog.close());
    onClick("open-pick", () => picker.click());
    picker.onchange = () => {
      this.#open([...(picker.files ?? [])]);
      picker.value = "";
    };
    byId("open-form").onsubmit = (event) => {
      event.preventDefault();
      this.#open([new File([this.#text.value], PASTED)]);
    };
  }

  #connectDrop() {
    const isForUs = (/** @type {DragEvent} */ { dataTransfer, target }) =>
      dataTransfer?.types.includes("Files") || !isField(target);
    document.addEventListener("dragover", (event) => {
      if (!isForUs(event)) return;
      event.preventDefault();
      document.body.classList.add("dropping");
    });
    document.addEventListener("dragleave", () => document.body.classList.remove("dropping"));
    document.addEventListener("drop", (event) => {
      document.body.classList.remove("dropping");
      if (!isForUs(event)) return;
      event.preventDefault();
      this.#open(filesOf(event.dataTransfer));
    });
  }

  /**
   * A field takes what is pasted into it, but the one for a position passes on a whole game.
   * @param {ClipboardEvent} event
   */
  #paste(event) {
    const text = event.clipboardData?.getData("text").trim() ?? "";
    const isGame = event.target === byId("pasted") && /^[([<{]|\n/.test(text);
    if (isField(event.target) && !isGame) return;
    event.preventDefault();
    this.#open(filesOf(event.clipboardData));
  }

  /** @param {File[]} files Each is opened, and the last stays on the board. */
  async #open(files) {
    const faults = [];
    for (const file of files) {
      try {
        await this.#read(file);
      } catch (error) {
        faults.push(errorText(error));
      }
    }
    if (faults.length === 0) this.#text.value = "";
    else if (this.#dialog.open) byId("open-error").textContent = faults.join("\n");
    else complain(faults.join("\n"));
  }

  /** @param {File} file */
  async #read(file) {
    const { largest_file, game } = this.#settings;
    if (file.size > largest_file)
      throw new Error(`${file.name} is over ${largest_file / 2 ** 20} MiB.`);
    document.body.classList.add("reading");
    const key = await api
      .open(file, this.#table.shown?.position.game ?? game)
      .finally(() => document.body.classList.remove("reading"));
    const { total, is_match, warning } = await api.games(key, { first: 0, count: 0 });
    const record = total === 1 && !is_match && !warning ? await api.game(key, 0) : undefined;
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    await (record ? this.#listener.one(record) : this.#listener.many({ key, name: file.name }));
  }
}

/** @param {EventTarget | null} target */
const isField = (target) => target instanceof Element && target.matches("input, textarea");

/** @param {DataTransfer | null} transfer */
function filesOf(transfer) {
  const text = transfer?.getData("text") ?? "";
  if (transfer?.files.length) return [...transfer.files];
  return text.trim() ? [new File([text], PASTED)] : [];
}

/** @param {Shown} shown */
async function save({ place: { game }, position }) {
  const text = await api.sgf(game.study());
  const words = [position.choice, ...game.details.players, game.details.date].join(" ");
  const name = words
    .match(/[\p{L}\p{N}]+/gu)
    ?.join("-")
    .slice(0, 80);
  const href = URL.createObjectURL(new Blob([text], { type: "application/x-go-sgf" }));
  html("a", { href, download: `${name}.sgf` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
