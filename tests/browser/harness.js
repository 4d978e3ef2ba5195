/** Starts a board and a browser for each test, and acts on the page as a person would. */

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const here = (name) => fileURLToPath(new URL(name, import.meta.url));
export const program = (name) =>
  path.resolve(process.env.PLYLINE_BIN ?? here("../../target/debug"), name);

function findChromium() {
  const folders = process.env.PATH.split(path.delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const paths = names.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  return process.env.CHROMIUM ?? paths.find(existsSync) ?? assert.fail("no chromium on PATH");
}

export const browser = await chromium.launch({
  executablePath: findChromium(),
  args: ["--disable-gpu", "--disable-quic"],
});
after(() => browser.close());

const folders = mkdtempSync(path.join(tmpdir(), "plyline-"));
after(() => rmSync(folders, { recursive: true, maxRetries: 5 }));

export const temporaryFolder = () => mkdtempSync(path.join(folders, "test-"));

/** The keys of an engine that is a script of this folder. */
export const scriptEngine = (name, script, ...args) => [
  ...["--engine", `name=${name}`, `cmd=${process.execPath}`],
  ...[here(script), ...args].map((arg) => `arg=${arg}`),
];

/** Every line from the root to a node in a store's games, by the game's id. */
export function keptLines(store) {
  const files = readdirSync(store).filter((name) => name.endsWith(".json"));
  const games = files.map((name) => JSON.parse(readFileSync(path.join(store, name), "utf8")));
  const linesOf = ({ nodes }) => {
    const lines = [""];
    for (const { parent = lines.length - 1, move } of nodes.slice(1)) {
      lines.push(`${lines[parent]} ${move}`.trim());
    }
    return lines.slice(1);
  };
  return new Map(games.map((game) => [game.id, linesOf(game)]));
}

/**
 * Starts a server, and opens its page. A script error or a foreign request fails the test.
 * `store` is the folder of kept games, `session` what the tab has stored, and the other options
 * are the browser's.
 */
export async function openBoard(
  t,
  args = [],
  { store = temporaryFolder(), session, ...options } = {},
) {
  const context = await browser.newContext({ reducedMotion: "reduce", ...options });
  const server = spawn(
    program("plyline-board"),
    ["--port", "0", "--no-open", "--store", store, ...args],
    {
      stdio: ["ignore", "pipe", "ignore"],
    },
  );
  const exit = once(server, "exit");
  const stop = () => server.kill() && exit;
  const faults = [];
  t.after(async () => {
    await context.close();
    await stop();
    assert.deepEqual(faults, []);
  });
  const [url] = await Promise.race([
    once(createInterface(server.stdout), "line"),
    exit.then(([status]) => assert.fail(`the board exited with ${status}`)),
  ]);
  context.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 60_000));
  context.on("weberror", (error) => faults.push(error.error().stack));
  context.on(
    "request",
    (request) => request.url().includes(url.slice(0, -1)) || faults.push(request.url()),
  );
  if (process.env.PLYLINE_PAGE) await servePageFrom(process.env.PLYLINE_PAGE, context);
  const openTab = async (stored) => {
    const tab = new Tab(await context.newPage());
    if (stored) await tab.page.goto(`${url}nowhere`);
    if (stored)
      await tab.page.evaluate((items) => void Object.assign(sessionStorage, items), stored);
    await tab.page.goto(url);
    await tab.settled();
    return tab;
  };
  return { tab: await openTab(session), openTab, stop, store, url };
}

/** A board with two people at it. */
export async function openForTwo(t, game, options, args = []) {
  const board = await openBoard(t, ["--game", game, ...args], options);
  await board.tab.page.getByLabel(/^(White|O)'s player/).selectOption({ label: "Person" });
  return board;
}

/** So that a change to the page can be tried without building the board again. */
function servePageFrom(folder, context) {
  const fileOf = ({ pathname }) => path.join(folder, pathname === "/" ? "index.html" : pathname);
  return context.route(
    (url) => existsSync(fileOf(url)),
    (route) => route.fulfill({ path: fileOf(new URL(route.request().url())) }),
  );
}

class Tab {
  constructor(page) {
    this.page = page;
  }

  settled() {
    return this.page.locator("#cells[aria-busy=false]").waitFor();
  }

  cell(square) {
    return this.page.locator(`#cell-${square}`);
  }

  async click(...squares) {
    for (const square of squares) {
      await this.cell(square).click();
      await this.settled();
    }
  }

  async press(name) {
    await this.page.getByRole("button", { name, exact: true }).click();
    await this.settled();
  }

  select(label, option) {
    return this.page.getByLabel(label, { exact: true }).selectOption({ label: option });
  }

  async paste(text) {
    await this.page.locator("#exchange").evaluate((details) => details.setAttribute("open", ""));
    await this.page.getByLabel("FEN or move list").fill(text);
    await this.press("Load");
  }

  /** Waits for an element to hold some text, and returns all of its text. */
  async shows(id, hasText) {
    const element = this.page.locator(`#${id}`, { hasText });
    await element.waitFor({ state: id === "fen" ? "attached" : "visible" });
    return element.textContent();
  }

  /** The squares whose label for screen readers has this note. */
  squares(note) {
    const cells = this.page.locator(`[role=gridcell][aria-label*=", ${note}"]`);
    return cells.evaluateAll((all) => all.map((cell) => cell.dataset.square).sort());
  }

  moves() {
    return this.page.locator("#moves button").allTextContents();
  }

  mainLine() {
    return this.page.locator("#moves .pair button").allTextContents();
  }

  /** Waits until the server has the game on the board. */
  kept() {
    return this.page.locator("#keeping[data-state=kept]").waitFor({ state: "attached" });
  }

  async reload() {
    await this.page.reload();
    await this.settled();
  }

  /** Starts a game from the dialog, whose fields are named by the start of their labels. */
  async newGame(title, fields = {}) {
    await this.press("New game");
    const dialog = this.page.locator("#chooser");
    await dialog.getByRole("radio", { name: title, exact: true }).check();
    for (const [label, value] of Object.entries(fields)) {
      const field = dialog.getByLabel(new RegExp(`^\\s*${label}`));
      await (value === true ? field.check() : field.selectOption(value));
    }
    await this.press("Start");
    await dialog.waitFor({ state: "hidden" });
    await this.settled();
  }

  /** Opens a file through the dialog. */
  async open(name, content) {
    await this.press("Open");
    await this.page
      .locator("#open-file")
      .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
  }

  /** The text of the file that Save gives. */
  async save() {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press("Save")]);
    return readFileSync(await download.path(), "utf8");
  }

  fen() {
    return this.page.locator("#fen").textContent();
  }
}
