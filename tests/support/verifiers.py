"""The two verifiers that share no code with the server: the manual's, and the page's."""

import json
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
_PAGE = """
import { readFileSync } from "node:fs";
const { check } = await import(process.argv[1]);
console.log(JSON.stringify(check(readFileSync(0, "utf8"), [])));
"""


def _export(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def by_the_manual(records):
    script = re.search(
        r"```python\n(.*?)```", (ROOT / "docs/playing/dice.md").read_text(encoding="utf-8"), re.S
    )[1]
    command = [sys.executable, "-c", script, "/dev/stdin"]
    return subprocess.run(command, input=_export(records), capture_output=True, text=True)


def by_the_page(records):
    node, module = Path(sys.executable).with_name("node"), (ROOT / "clients/web/proof/check.js").as_uri()
    command = [node, "--input-type=module", "-e", _PAGE, module]
    return json.loads(subprocess.run(command, input=_export(records), capture_output=True, text=True).stdout)
