"""The hash chain as docs/dice.md gives it, sharing no code with the product."""

import hashlib
import json


def stranger_hash(record):
    body = {key: value for key, value in record.items() if key != "hash"}
    canonical = json.dumps(body, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return hashlib.sha256(canonical.encode()).hexdigest()


def rechained(records):
    """What a forger who knows the scheme would do after an edit."""
    for before, record in zip([None, *records], records, strict=False):
        if before:
            record["prev"] = before["hash"]
        record["hash"] = stranger_hash(record)
    return records
