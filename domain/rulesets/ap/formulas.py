"""The book's arithmetic."""

from fractions import Fraction
from math import floor

from ...base.value import clamp
from .house import House, exact
from .state import Sheet


def pool(sheet: Sheet, house: House) -> int:
    return floor(sheet.speed * exact(house.ap_per_speed))


def dodge_difficulty(attacker: Sheet, defender: Sheet, house: House) -> int:
    """The 2d6 total that a dodge must beat."""
    lead = clamp(defender.evasion - attacker.accuracy, -house.dodge_cap, house.dodge_cap)
    return house.dodge_base - lead


def luck_bonus(attacker: Sheet, defender: Sheet, house: House) -> int:
    return clamp(attacker.luck - defender.luck, house.luck_floor, house.luck_cap)


def exact_damage(base: int, multiplier: int | float, defence: int, block: int) -> Fraction:
    """Defence comes off first, then block comes off what is left."""
    return exact(multiplier) * Fraction(base * (100 - defence) * (100 - block), 100 * 100)


def round_half_up(damage: Fraction) -> int:
    return (2 * damage.numerator + damage.denominator) // (2 * damage.denominator)
