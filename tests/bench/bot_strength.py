"""How often the bot beats a random player in mirror duels: `make bots`."""

import sys

from support.duels import any_offer, any_type, bot_wins

if __name__ == "__main__":
    duels = int(sys.argv[1])
    for rules in ("ap", "d6"):
        for pick in (any_offer, any_type):
            print(f"{rules} against {pick.__name__}: {bot_wins(rules, duels, pick)} of {duels}")
