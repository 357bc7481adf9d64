"""The only place that knows the rule sets by name."""

from typing import Any

from .ap.rules import ActionPoints
from .d6.rules import OpposedDice
from .parsing import unknown
from .rules import RuleSet

RULE_SETS: dict[str, RuleSet[Any]] = {rules.name: rules for rules in (ActionPoints(), OpposedDice())}


def rule_set(name: str) -> RuleSet[Any]:
    if name not in RULE_SETS:
        raise unknown("rules", name, RULE_SETS)
    return RULE_SETS[name]
