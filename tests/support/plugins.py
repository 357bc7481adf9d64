"""Packages of rule sets, laid out as pip leaves them, for the processes that are given their environment."""

import shutil
import tomllib

from .cli import EXAMPLES

SNOWBALLS = EXAMPLES / "snowballs"


def install(folder, name, entry_points):
    """Returns the environment in which the package is found."""
    record = folder / f"{name.replace('-', '_')}-1.0.dist-info"
    record.mkdir(parents=True)
    (record / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n")
    lines = [
        line
        for group, points in entry_points.items()
        for line in (f"[{group}]", *(f"{key} = {value}" for key, value in points.items()))
    ]
    (record / "entry_points.txt").write_text("\n".join(lines))
    return {"PYTHONPATH": str(folder)}


def install_snowballs(folder):
    package = tomllib.loads((SNOWBALLS / "pyproject.toml").read_text(encoding="utf-8"))
    env = install(folder, package["project"]["name"], package["project"]["entry-points"])
    for module in package["tool"]["setuptools"]["py-modules"]:
        shutil.copy(SNOWBALLS / f"{module}.py", folder)
    return env
