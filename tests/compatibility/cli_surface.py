"""The places in the command line."""

import re
from argparse import SUPPRESS

from platformdirs import user_data_path


def cli_surface(parser, command="turnwright"):
    places, positionals = {command: {}}, 0
    for action in parser._actions:
        if isinstance(action.choices, dict):
            for name, subcommand in action.choices.items():
                places |= cli_surface(subcommand, f"{command} {name}")
        elif action.option_strings:
            places |= {
                f"{command} {flag}": _traits(action, action.required) for flag in action.option_strings
            }
        else:
            positionals += 1
            places[f"{command} #{positionals}"] = _traits(action, action.nargs not in ("?", "*"))
    return places


def _traits(action, required):
    traits = {"accepts": _accepted(action)}
    if required:
        traits["required"] = True
    if action.default not in (None, SUPPRESS):
        traits["default"] = str(action.default).replace(str(user_data_path("turnwright")), "(user data)")
    if variable := re.search(r"\[(TURNWRIGHT_\w+)\]", action.help or ""):
        traits["variable"] = variable[1]
    return traits


def _accepted(action):
    if action.nargs == 0:
        return ["nothing"]
    # A flag that checks its own choices lists them in its metavar.
    listed = action.metavar.split("|") if re.fullmatch(r"[a-z]+(\|[a-z]+)+", action.metavar or "") else None
    words = action.choices or listed
    kinds = sorted(map(repr, words)) if words else ["integer" if action.type is int else "string"]
    repeats = action.nargs in ("+", "*") or isinstance(action.default, list)
    return [*kinds, "several"] if repeats else kinds
