// Checks a log's hash chain and dice as docs/dice.md describes, trusting nothing that the server says of them.

import { hmac, sha256 } from "./sha256.js";

/**
 * @import {Commit, Data} from "../types.js"
 * @typedef {{fault: "bad_chain" | "bad_dice" | "bad_shown", seq: number}} Fault
 * @typedef {{commits: number, dice: number, typed: number, head: string}} Sound
 */

const AUTOMATIC = ["@bot", "@orders", "@deadline", "@watchdog"];

const utf8 = (/** @type {string} */ text) => new TextEncoder().encode(text);
const hex = (/** @type {Uint8Array} */ bytes) =>
  Array.from(bytes, (n) => n.toString(16).padStart(2, "0")).join("");
const unhex = (/** @type {string} */ text) =>
  Uint8Array.from(text.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));

/** @param {string} text */
export const hexDigest = (text) => hex(sha256(utf8(text)));

/** @param {any} value @returns {string} */
function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical)}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  return `{${Object.keys(value)
    .sort()
    .map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`)}}`;
}

/** @param {string} secret @param {string} id @param {number} count */
function facesFrom(secret, id, count) {
  const faces = [];
  for (let block = 0; faces.length < count; block++) {
    for (const byte of hmac(unhex(secret), utf8(`${block}:${id}`)))
      if (byte < 252) faces.push((byte % 6) + 1);
  }
  return faces.slice(0, count);
}

/** @param {Data} record @param {(roll: Data) => boolean} wanted @returns {number[]} */
const facesIn = (record, wanted) =>
  record.events.flatMap((/** @type {Data} */ event) =>
    event.type === "roll_made" && wanted(event) ? event.faces : [],
  );

/** @param {Data} record @param {number[]} faces @param {string | undefined} promised */
function rolledFairly(record, faces, promised) {
  if (AUTOMATIC.includes(record.seat) && record.id !== record.prev) return false;
  // A promise made anew without a roll would let the server swap a secret that it does not like.
  // An import or a fork does it in the open, with a line in the log.
  if (!faces.length)
    return !record.secret && (!record.commitment || record.seq === 1 || record.command.type === "adopt");
  if (!record.secret || !record.commitment || hex(sha256(unhex(record.secret))) !== promised) return false;
  return String(faces) === String(facesFrom(record.secret, record.id, faces.length));
}

/** @param {Data} record @param {Commit} shown */
function wasShown(record, shown) {
  const drawn = shown.narration.flatMap((line) => line.faces ?? []);
  const sameEvents = canonical(record.events) === canonical(shown.events);
  return shown.hash === record.hash && sameEvents && String(drawn) === String(facesIn(record, () => true));
}

/** @param {string} exported The `jsonl` export. @param {Commit[]} shown What the page had before asking for it, with holes where it had none. @returns {Fault | Sound} */
export function check(exported, shown) {
  const sound = { commits: 0, dice: 0, typed: 0, head: "" };
  let promised;
  let tableDice = false;
  for (const line of exported.split("\n").filter(Boolean)) {
    const seq = ++sound.commits;
    const record = parse(line);
    const { hash, ...body } = record;
    if (body.seq !== seq || (body.prev ?? "") !== sound.head || hash !== hexDigest(canonical(body))) {
      return { fault: "bad_chain", seq };
    }
    if (seq === 1) tableDice = record.events[0].table_dice;
    const [faces, typed] = [facesIn(record, (roll) => !roll.table), facesIn(record, (roll) => roll.table)];
    if (!rolledFairly(record, faces, promised) || (typed.length && !tableDice))
      return { fault: "bad_dice", seq };
    if (shown[seq - 1] && !wasShown(record, shown[seq - 1])) return { fault: "bad_shown", seq };
    promised = record.commitment ?? promised;
    Object.assign(sound, { dice: sound.dice + faces.length, typed: sound.typed + typed.length, head: hash });
  }
  return sound.commits < shown.length ? { fault: "bad_shown", seq: sound.commits + 1 } : sound;
}

/** @param {string} line @returns {Data} */
function parse(line) {
  try {
    return JSON.parse(line) ?? {};
  } catch {
    return {};
  }
}
