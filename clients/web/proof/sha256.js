// SHA-256 (FIPS 180-4) and HMAC. `crypto.subtle` is missing over plain HTTP, as on a GM's home network.

/** @type {number[]} */
const PRIMES = [];
for (let n = 2; PRIMES.length < 64; n++) if (PRIMES.every((prime) => n % prime)) PRIMES.push(n);

const fraction = (/** @type {number} */ root) => ((root % 1) * 2 ** 32) | 0;
const ROUNDS = PRIMES.map((prime) => fraction(Math.cbrt(prime)));
const START = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));

const turn = (/** @type {number} */ word, /** @type {number} */ bits) =>
  (word >>> bits) | (word << (32 - bits));

/** @param {Uint8Array} message */
export function sha256(message) {
  const padded = new Uint8Array(Math.ceil((message.length + 9) / 64) * 64);
  padded.set(message);
  padded[message.length] = 0x80;
  const input = new DataView(padded.buffer);
  input.setBigUint64(padded.length - 8, BigInt(message.length) * 8n);

  let state = START;
  for (let offset = 0; offset < padded.length; offset += 64) state = compress(state, input, offset);

  const digest = new DataView(new ArrayBuffer(32));
  for (const [index, word] of state.entries()) digest.setInt32(4 * index, word);
  return new Uint8Array(digest.buffer);
}

/** @param {number[]} state @param {DataView} input @param {number} offset */
function compress(state, input, offset) {
  const words = new Int32Array(64);
  let [a, b, c, d, e, f, g, h] = state;
  for (let i = 0; i < 64; i++) {
    if (i < 16) {
      words[i] = input.getInt32(offset + 4 * i);
    } else {
      const [far, near] = [words[i - 15], words[i - 2]];
      const mixed =
        (turn(far, 7) ^ turn(far, 18) ^ (far >>> 3)) + (turn(near, 17) ^ turn(near, 19) ^ (near >>> 10));
      words[i] = words[i - 16] + words[i - 7] + mixed;
    }
    const first = h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g)) + ROUNDS[i] + words[i];
    const second = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    [a, b, c, d, e, f, g, h] = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
  }
  return [a, b, c, d, e, f, g, h].map((word, index) => (word + state[index]) | 0);
}

/** @param {Uint8Array} key Of at most 64 bytes. @param {Uint8Array} message */
export function hmac(key, message) {
  const keyed = (/** @type {number} */ pad, /** @type {Uint8Array} */ rest) =>
    sha256(Uint8Array.from([...Array.from({ length: 64 }, (_, i) => (key[i] ?? 0) ^ pad), ...rest]));
  return keyed(0x5c, keyed(0x36, message));
}
