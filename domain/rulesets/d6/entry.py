"""A newcomer's state."""

from ...model.rule_set.playing import Entering
from .state import D6Battle, D6Fighter, Sheet


class D6Entering(Entering[D6Battle]):
    def fighter(self, id: str, name: str, team: str, sheet: Sheet) -> D6Fighter:
        return D6Fighter(
            id=id,
            name=name,
            team=team,
            hp=sheet.hp,
            max_hp=sheet.hp,
            energy=sheet.energy,
            max_energy=sheet.energy,
        )
