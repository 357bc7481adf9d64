"""What a client needs to know of a rule set to build forms for it and to name things."""

from typing import Any

import msgspec

from ..domain.clock import plain_moves
from ..domain.codec import command_types
from ..domain.glossary import GLOSSARY
from ..domain.rules import RuleSet
from ..domain.words import Lang, say


def describe(rules: RuleSet[Any], lang: Lang) -> dict[str, Any]:
    commands = command_types(rules)
    (sheet, house, *schemas), definitions = msgspec.json.schema_components(
        [rules.sheet, rules.house, *commands.values()]
    )
    return {
        "name": rules.name,
        "version": rules.version,
        "title": say(rules.title, lang),
        "words": {key: say(phrase, lang) for key, phrase in {**GLOSSARY, **rules.glossary}.items()},
        "conditions": rules.conditions,
        "grantable": rules.grantable,
        "replies": rules.replies,
        "threats": rules.threats,
        "plain_moves": list(plain_moves(rules)),
        "sheet": sheet,
        "house": house,
        "commands": dict(zip(commands, schemas, strict=True)),
        "$defs": definitions,
    }
