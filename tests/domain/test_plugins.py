"""A package's rule set that is unfit is left out, with its cause, and harms no other."""

import json

from support.cli import EXAMPLES, turnwright
from support.plugins import SNOWBALLS, install, install_snowballs

GROUP = "turnwright.rule_sets"

FAULTY = """
from turnwright.domain import kit
from turnwright_snowballs import Snowballs

class Untagged(kit.Event): pass
class Usurper(kit.Move, tag="undo"): pass
class Wound(kit.Damage, tag="wound"): pass
class Odd(kit.Value): size: complex

def variant(name, **changes):
    globals()[name] = type(name, (Snowballs,), {"name": name, **changes})

variant("twin")
variant("untitled", title="Snow")
variant("untagged", events=(Untagged,))
variant("usurper", commands=(Usurper,))
variant("anonymous", events=(Wound,))
variant("wordless", glossary={"hp": "Warmth"})
variant("comma", replies=("duck"))
variant("formless", sheet=Odd)
variant("castless", casts=({"title": object()},))

class unfinished(kit.RuleSet): name = "unfinished"
"""

FAULTS = {
    "absent": ("nowhere:Rules", "ModuleNotFoundError: No module named 'nowhere'"),
    "quitter": ("quitter:Rules", "SystemExit: 3"),
    "d6": ("turnwright_snowballs:Snowballs", "a built-in rule set has that name"),
    "Snow-Balls": ("turnwright_snowballs:Snowballs", "a name is up to 32 of a-z"),
    "misnamed": ("turnwright_snowballs:Snowballs", "its `name` is “snowballs”"),
    "stranger": ("faulty:Odd", "must name a subclass of RuleSet"),
    "twin": ("faulty:twin", "more than one package claims that name"),
    "unfinished": ("faulty:unfinished", "abstract method"),
    "untitled": ("faulty:untitled", "its `title` must be of type Phrase"),
    "untagged": ("faulty:untagged", "Untagged needs a tag"),
    "usurper": ("faulty:usurper", "the tag “undo” is used twice, or is one of the engine's"),
    "anonymous": ("faulty:anonymous", "Wound needs a field `by`"),
    "wordless": ("faulty:wordless", "each value in its `glossary` must be a Phrase"),
    "comma": ("faulty:comma", "its `replies` must be a tuple of strings"),
    "formless": ("faulty:formless", "complex"),
    "castless": ("faulty:castless", "type object is unsupported"),
}


async def run(env, *files):
    ran = await turnwright("run", "--json", *files, env=env)
    return [json.loads(line) for line in ran.stdout.splitlines()], ran.stderr


async def test_each_unfit_rule_set_is_left_out_with_its_cause(tmp_path):
    env = install_snowballs(tmp_path)
    (tmp_path / "faulty.py").write_text(FAULTY)
    (tmp_path / "quitter.py").write_text("raise SystemExit(3)")
    install(tmp_path, "faulty", {GROUP: {name: target for name, (target, _) in FAULTS.items()}})
    install(tmp_path, "rival", {GROUP: {"twin": "faulty:twin"}})
    (wanted := tmp_path / "twin.toml").write_text('rules = "twin"')

    (d6, snowballs, twin), log = await run(env, EXAMPLES / "d6-duel.toml", SNOWBALLS / "duel.toml", wanted)

    assert (d6["view"]["rules"], snowballs["view"]["winner"]) == ("d6", "mila")
    assert twin["error"]["code"] == "missing_rule_set"
    assert "installed, but cannot be loaded" in twin["error"]["message"]
    for name, (_, cause) in FAULTS.items():
        (line,) = [line for line in log.splitlines() if line.startswith(f"The rule set “{name}” (")]
        assert cause in line


async def test_damaged_metadata_leaves_the_built_in_rule_sets(tmp_path):
    env = install(tmp_path, "damaged", {})
    next(tmp_path.glob("*/entry_points.txt")).write_text(f"[{GROUP}]\nno equals sign")
    (snowballs, d6), log = await run(env, SNOWBALLS / "duel.toml", EXAMPLES / "d6-duel.toml")
    assert ("choose from: ap, d6" in snowballs["error"]["message"], d6["view"]["rules"]) == (True, "d6")
    assert "cannot be searched for rule sets" in log
