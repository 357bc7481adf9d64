"""The public surface, and its record. `python -m compatibility.surface` records what has been added."""

import json
import os
import pkgutil
import sys
from importlib import import_module
from pathlib import Path
from unittest.mock import patch

from prometheus_client.metrics import MetricWrapperBase

from turnwright import clients
from turnwright.clients.cli.arguments import command_line
from turnwright.domain import kit
from turnwright.domain.words import Reason
from turnwright.server import metrics
from turnwright.server.api.openapi import openapi
from turnwright.server.api.schemas import Definitions
from turnwright.server.refusals import status_of

from .changes import additions, breaks
from .cli_surface import cli_surface
from .python_surface import python_surface
from .stored import OUR_RULES
from .wire_surface import wire_surface

RECORD = Path(__file__).with_name("surface.json")
COMMAND = "PYTHONPATH=tests .venv/bin/python -m compatibility.surface"

_ANSWERS = ("Chat", "ChatMessage", "Commit", "Created", "Offer", "Offers", "Viewers")
PRIVATE = {
    clients: tuple(f"{name}.__init__" for name in ("Seat", "Connection", "Status", *_ANSWERS)),
    kit: (
        "Battle.(?!(fighters|house|pending|queue|turn|attacker|phase|awaiting|name|with_fighter|but)$).*",
        "Fighter.bonuses",
        "Play.(?!(battle|emit|turn_over|roll|passes)$).*",
        "RollMade.__init__|table",
        "Offer.__init__",
        "Line.faces|author|by_gm",
        "Vocabulary.(?!__init__$).*",
        *(f"{name}.lasting" for name in ("Command", "Move", "GmCommand", "Adjust", "EndTurn", "Take")),
    ),
}
"""Members of public classes that only Turnwright itself may use."""


def surface():
    places = wire_surface(openapi(OUR_RULES))
    places |= {f"served schema {name.replace('.', ':')}": {} for name in Definitions(OUR_RULES).roots}
    places |= _codes() | _metrics()
    with patch.dict(os.environ, clear=True):  # Variables and the locale would change the defaults.
        places |= cli_surface(command_line())
    for module, private in PRIVATE.items():
        places |= python_surface(module, private)
    return places


def _codes():
    """Every refusal that a module holds, with the status that it would have over HTTP."""
    codes = {}
    for layer in ("clients", "domain", "projections", "server"):
        package = import_module(f"turnwright.{layer}")
        for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            reasons = [one for one in vars(import_module(found.name)).values() if isinstance(one, Reason)]
            codes |= {f"code {reason.code}": {"status": status_of(reason.code)} for reason in reasons}
    return codes


def _metrics():
    ours = [one for one in vars(metrics).values() if isinstance(one, MetricWrapperBase)]
    return {f"metric {one._name}": {"type": one._type, "labels": list(one._labelnames)} for one in ours}


def verdict(old, new):
    """What the maintainer must be told, if anything."""
    if broken := breaks(old, new):
        return _listed("BREAKING: released clients depend on these. See docs/compatibility.md.", broken)
    if added := additions(old, new):
        return _listed(f"The surface has grown. To promise these for good, run\n\n    {COMMAND}\n", added)
    return None


def _listed(title, lines):
    return "\n  ".join([title, *lines])


def record(path, new):
    old = json.loads(path.read_bytes()) if path.exists() else {}
    if breaks(old, new):
        sys.exit(f"Nothing was recorded.\n{verdict(old, new)}")
    rows = (
        f"{json.dumps(place, ensure_ascii=False)}: {json.dumps(traits, ensure_ascii=False, sort_keys=True)}"
        for place, traits in sorted(new.items())
    )
    path.write_bytes(("{\n" + ",\n".join(rows) + "\n}\n").encode())
    print(f"Places added or widened: {len(additions(old, new))}. Recorded in all: {len(new)}.")


if __name__ == "__main__":
    record(RECORD, surface())
