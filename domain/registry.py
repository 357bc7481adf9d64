"""The only place that knows the rule sets by name."""

from typing import Any

from .ap import synonyms as ap_synonyms
from .ap.rules import ActionPoints
from .d6 import synonyms as d6_synonyms
from .d6.rules import OpposedDice
from .parsing import unknown
from .rules import RuleSet
from .vocabulary import Vocabulary

RULE_SETS: dict[str, RuleSet[Any]] = {rules.name: rules for rules in (ActionPoints(), OpposedDice())}
VOCABULARIES: dict[str, Vocabulary] = {
    ActionPoints.name: ap_synonyms.VOCABULARY,
    OpposedDice.name: d6_synonyms.VOCABULARY,
}


def rule_set(name: str) -> RuleSet[Any]:
    if name not in RULE_SETS:
        raise unknown("rules", name, RULE_SETS)
    return RULE_SETS[name]
