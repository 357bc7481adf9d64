"""The commands and events of one rule set, as types that msgspec can read."""

from typing import Any

from ..base.parsing import convert, type_in, unknown
from ..base.value import tag_of, tagged_in
from ..model import commands, events
from ..model.commands import Command
from ..model.events import Event
from ..model.rule_set import RuleSet, cached_by_class


@cached_by_class
def command_types(rules: RuleSet[Any]) -> dict[str, type[Command]]:
    shared = [kind for kind in tagged_in(commands, Command) if not issubclass(kind, commands.Move)]
    return {tag_of(kind): kind for kind in (*rules.commands, *shared)}


def event_types(rules: RuleSet[Any]) -> tuple[type[Event], ...]:
    return (*tagged_in(events, Event), *rules.events)


def read_command(rules: RuleSet[Any], data: object) -> Command:
    kinds = command_types(rules)
    tag = type_in(data, "command")
    if tag not in kinds:
        raise unknown("command.type", tag, kinds)
    return convert(data, kinds[tag], "command")
