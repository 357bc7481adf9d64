"""Prints commits with dice of many kinds, rolled and hashed as the server does it, for dice.test.js."""

import hashlib
import json

from turnwright.domain.log.parts import canonical
from turnwright.domain.model.dice import D6, SecretDice, commitment_to

# A 129-sided die skips almost every second byte. After one byte, the two of a large die can lie in two blocks.
MIXES = [[(100, sides)] for sides in (2, 6, 20, 100, 129, 255, 256, 257, 993, 1000)]
MIXES += [[(1, 256), (40, 1000), (3, 6), (40, 257), (9, 20)]]


def log(number, mix):
    secret, id = hashlib.sha256(bytes([number])).digest(), f"ход {number}"
    dice = SecretDice(secret, id)
    rolls = [
        {"type": "roll_made", "faces": dice.roll(count, "ami", "test", sides)}
        | ({} if sides == D6 else {"sides": sides})
        for count, sides in mix
    ]
    first = hashed({"seq": 1, "events": [{"format": 2}], "commitment": commitment_to(secret)})
    second = {"seq": 2, "prev": first["hash"], "id": id, "events": rolls, "secret": secret.hex()}
    return [first, hashed(second | {"commitment": commitment_to(b"next")})]


def hashed(record):
    return record | {"hash": hashlib.sha256(canonical(record)).hexdigest()}


print(json.dumps([log(number, mix) for number, mix in enumerate(MIXES)]))
