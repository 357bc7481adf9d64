import hashlib, hmac, itertools, json, sys


def faces_from(secret, id):
    for n in itertools.count():
        block = hmac.digest(secret, f"{n}:{id}".encode(), "sha256")
        yield from (byte % 6 + 1 for byte in block if byte < 252)


head = promised = None
with open(sys.argv[1], encoding="utf-8") as lines:
    for seq, commit in enumerate(map(json.loads, lines), start=1):
        assert (commit["seq"], commit.get("prev")) == (seq, head)
        head = commit.pop("hash")
        body = json.dumps(commit, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
        assert hashlib.sha256(body.encode()).hexdigest() == head
        if commit["seat"] in ("@bot", "@orders", "@deadline", "@watchdog"):
            assert commit["id"] == commit["prev"]
        rolls = [e for e in commit["events"] if e["type"] == "roll_made"]
        if seq == 1:
            table_dice, promised = commit["events"][0]["table_dice"], commit.get("commitment")
        elif commit["command"]["type"] == "adopt" and not table_dice:
            assert not rolls and "secret" not in commit
            promised = commit["commitment"]
            print(f"The dice key changes in commit {seq}", file=sys.stderr)
        elif rolls and not table_dice:
            revealed = bytes.fromhex(commit["secret"])
            assert hashlib.sha256(revealed).hexdigest() == promised
            rolled = [face for roll in rolls for face in roll["faces"]]
            assert rolled == list(itertools.islice(faces_from(revealed, commit["id"]), len(rolled)))
            promised = commit["commitment"]
        else:
            assert "secret" not in commit and "commitment" not in commit
print(head)
