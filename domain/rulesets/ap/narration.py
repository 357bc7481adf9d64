"""The events of `ap` in words, with their arithmetic."""

from ...base.phrase import Phrase, joined
from ...model.events import Event, RollMade
from ...model.narration import Line, Rule
from ...model.rule_set.showing import Narration
from . import citations
from . import events as e
from .formulas import exact_damage
from .state import ApBattle

MOVED = Phrase("{name} moves {steps} m to [{x}, {y}].", "{name} проходит {steps} м до клетки [{x}, {y}].")
STRUCK = {
    "attack": Phrase("{name} attacks {target}: “{skill}”.", "{name} атакует: «{skill}». Цель — {target}."),
    "technique": Phrase(
        "{name} uses “{skill}” on {target}.", "{name} применяет технику «{skill}». Цель — {target}."
    ),
}
USED = Phrase("{name} uses “{skill}”.", "{name} применяет технику «{skill}».")
REPLIED = {
    "dodge": Phrase("{name} tries to dodge.", "{name} пробует увернуться."),
    "block": Phrase("{name} blocks {block}%.", "{name} ставит блок на {block}%."),
    "take": Phrase("{name} takes the blow.", "{name} принимает удар."),
}
SPENT = Phrase("{name} spends {amount} AP; {ap} left.", "{name} тратит {amount} ОД; осталось {ap}.")
FILLED = Phrase("{name} is back to {ap} AP.", "{name}: ОД восстановлены до {ap}.")
TOO_SMALL = Phrase(
    "{name} has a pool of {pool} AP, and cannot afford an attack, which costs {cheapest}.",
    "{name}: запаса в {pool} ОД не хватит на атаку — она стоит {cheapest}.",
)
DODGED = Phrase("{name} dodges the blow.", "{name} уходит от удара.")
DAMAGE = Phrase("{sum}. {name} has {hp} hp.", "{sum}. {name}: здоровье {hp}.")
PLAIN = Phrase("{amount} damage", "Урон {amount}")
CRITICAL = Phrase("× {n} (critical)", "× {n} (крит)")
DEFENCE = Phrase("− {n}% defence", "− {n}% защиты")
BLOCK = Phrase("− {n}% block", "− {n}% блока")
AP_SET = Phrase("{name}: AP set from {was} to {ap}.", "{name}: ОД изменены с {was} на {ap}.")
PLACED = Phrase("{name} is placed at [{x}, {y}].", "{name} оказывается на клетке [{x}, {y}].")
MARKED = Phrase("{name} is marked “{mark}”.", "{name} получает состояние «{mark}».")
UNMARKED = Phrase("{name} is no longer marked “{mark}”.", "{name}: состояние «{mark}» снято.")


class ApNarration(Narration[ApBattle]):
    def narrate(self, battle: ApBattle, event: Event) -> Line | None:
        name = battle.name
        match event:
            case e.ApSpent():
                return Line("note", SPENT(name=name(event.fighter), amount=event.amount, ap=event.ap))
            case e.PoolFilled() if battle.fighters[event.fighter].pool:
                return Line("note", FILLED(name=name(event.fighter), ap=event.ap), (citations.REFILL,))
            case e.PoolTooSmall():
                return Line(
                    "note", TOO_SMALL(name=name(event.fighter), pool=event.pool, cheapest=event.cheapest)
                )
            case e.Moved(to=(x, y)):
                return Line(
                    "move", MOVED(name=name(event.fighter), steps=event.steps, x=x, y=y), (citations.PATHS,)
                )
            case e.BlowStruck():
                struck = STRUCK[event.kind](
                    name=name(event.attacker), target=name(event.target), skill=event.name
                )
                return Line("move", struck)
            case e.TechniqueUsed():
                phrase = STRUCK["technique"] if event.target else USED
                used = phrase(name=name(event.fighter), skill=event.name, target=name(event.target or ""))
                return Line("move", used, (citations.HARMLESS,))
            case e.ReplyChosen():
                return Line("move", REPLIED[event.reply](name=name(event.fighter), block=event.block))
            case e.BlowDodged():
                return Line("result", DODGED(name=name(event.target)))
            case e.DamageDealt():
                dealt = DAMAGE(sum=_arithmetic(event), name=name(event.target), hp=event.hp)
                return Line("result", dealt, (citations.LAYERS, citations.ROUNDING))
            case e.ApSet():
                return Line("gm", AP_SET(name=name(event.fighter), was=event.was, ap=event.ap))
            case e.Placed(at=(x, y)):
                return Line("gm", PLACED(name=name(event.fighter), x=x, y=y))
            case e.MarkSet():
                return Line(
                    "gm", (MARKED if event.on else UNMARKED)(name=name(event.fighter), mark=event.mark)
                )
            case _:
                return None

    def rules_of_roll(self, battle: ApBattle, roll: RollMade) -> tuple[Rule, ...]:
        return citations.rules_of_roll(battle.house, roll)


def _arithmetic(event: e.DamageDealt) -> Phrase:
    terms = [
        phrase(n=n)
        for phrase, n, shown in (
            (CRITICAL, event.multiplier, event.critical),
            (DEFENCE, event.defence, event.defence),
            (BLOCK, event.block, event.block),
        )
        if shown
    ]
    if not terms:
        return PLAIN(amount=event.amount)
    exact = exact_damage(event.base, event.multiplier, event.defence, event.block)
    figure = f"{float(exact):.12g}"
    unrounded = [] if exact == event.amount else [Phrase(figure, figure.replace(".", ",")), "≈"]
    return joined([event.base, *terms, "=", *unrounded, event.amount], " ")
