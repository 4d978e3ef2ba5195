/** An engine that answers each `go` with its next argument. */

import { createInterface } from "node:readline";

const answers = process.argv.slice(2);
for await (const line of createInterface(process.stdin)) {
  if (line === "ugi") console.log("ugiok");
  if (line === "isready") console.log("readyok");
  if (line.startsWith("go")) console.log(`bestmove ${answers.shift()}`);
}
