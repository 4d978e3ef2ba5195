/** A perfect tic-tac-toe engine in another's manner: no options, no lines, and no proofs. */

import { createInterface } from "node:readline";

const SQUARES = ["a1", "b1", "c1", "a2", "b2", "c2", "a3", "b3", "c3"];
const ROWS = ["012", "345", "678", "036", "147", "258", "048", "246"];

const known = new Map();

/** The value for the side to move, and its best square. */
function solve(ours, theirs) {
  if (ROWS.some((row) => [...row].every((index) => theirs.includes(SQUARES[index])))) return [-1];
  const key = `${ours.toSorted()} ${theirs.toSorted()}`;
  const free = SQUARES.filter((square) => !key.includes(square));
  if (!known.has(key)) {
    const values = free.map((square) => [-solve(theirs, [...ours, square])[0], square]);
    known.set(key, values.sort(([a], [b]) => b - a)[0] ?? [0]);
  }
  return known.get(key);
}

let played = [];
for await (const line of createInterface(process.stdin)) {
  const [command, ...words] = line.split(" ");
  if (command === "ugi") console.log("ugiok");
  if (command === "isready") console.log("readyok");
  if (command === "position") played = words.filter((word) => SQUARES.includes(word)).reverse();
  if (command === "go") {
    const [value, square] = solve(
      ...[1, 0].map((side) => played.filter((_, at) => at % 2 === side)),
    );
    console.log(`info score cp ${2500 * value}\nbestmove ${square}`);
  }
}
