"""The hash chain as docs/playing/dice.md gives it, sharing no code with the product."""

import hashlib
import json
from contextlib import suppress
from copy import deepcopy


def _sha256(value, salt=""):
    canonical = json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return hashlib.sha256((salt + canonical).encode()).hexdigest()


def locate(record, place):
    *steps, key = (int(step) if step.isdigit() else step for step in place.split("/")[1:])
    for step in steps:
        record = record[step]
    return record, key


def stranger_hash(record):
    body = deepcopy({key: value for key, value in record.items() if key not in ("hash", "salts")})
    for place in body.get("seals", ()):
        with suppress(LookupError, TypeError):  # The forger has removed the part.
            holder, key = locate(body, place)
            holder[key] = type(holder[key])()
    return _sha256(body)


def resealed(record):
    for place, digest in record.get("seals", {}).items():
        if digest in record.get("salts", {}):
            with suppress(LookupError, TypeError):
                holder, key = locate(record, place)
                record["seals"][place] = new = _sha256(holder[key], record["salts"][digest])
                record["salts"][new] = record["salts"][digest]
    if "salts" in record:
        record["salts"] = {
            one: salt for one, salt in record["salts"].items() if one in record["seals"].values()
        }
    return record


def rechained(records):
    """What a forger who knows the scheme would do after an edit."""
    for before, record in zip([None, *records], records, strict=False):
        if before:
            record["prev"] = before["hash"]
        record["hash"] = stranger_hash(resealed(record))
    return records


def with_parts(line, parts):
    """A line of the stream, and the sealed parts that are stored beside it, as one line of an export."""
    if not parts:
        return line
    record, parts = json.loads(line), {digest: part for digest, part in json.loads(parts).items() if part}
    for place, digest in record["seals"].items():
        if digest in parts:
            holder, key = locate(record, place)
            holder[key] = parts[digest][1]
    return json.dumps(record | {"salts": {digest: salt for digest, (salt, _) in parts.items()}}).encode()
