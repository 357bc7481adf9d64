// Something that is read from the server, and read again when what it depends on changes.

import { outcome } from "./api.js";

/** @import {Refusal} from "./api.js" */

/** @template T @typedef {{value?: T, refusal?: Refusal, busy?: boolean}} Reading It keeps the last value through a refusal. */

/** @template T */
export class Remote {
  /** @type {Reading<T>} */
  now = {};
  /** @type {unknown} */
  #key;
  #onChange;

  /** @param {(now: Reading<T>) => void} onChange Called when an answer has come. */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** Read it, unless it was last read under this key. @param {string | number} key @param {() => Promise<T>} read */
  async want(key, read) {
    if (key === this.#key) return;
    const waiting = { ...this.now, busy: true };
    [this.#key, this.now] = [key, waiting];
    const { value = waiting.value, refusal } = await outcome(read());
    if (this.now !== waiting) return;
    this.now = { value, refusal };
    this.#onChange(this.now);
  }

  /** Take a value that is newer than any answer still on its way. @param {T} value */
  set(value) {
    this.now = { value };
  }

  forget() {
    [this.#key, this.now] = [undefined, {}];
  }
}
