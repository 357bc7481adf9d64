"""The peers' packages, installed beside this file on first use and whenever their pins change."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
PYTHON_PACKAGES = HERE / ".packages"
NODE_PINS, PYTHON_PINS = HERE / "package.json", HERE / "requirements.txt"


def install():
    if not shutil.which("npm"):
        sys.exit("The peers need Node and npm on PATH. `make bench` puts the virtual environment's there.")
    npm = [
        "npm",
        "install",
        "--no-package-lock",
        "--ignore-scripts",
        "--no-audit",
        "--no-fund",
        "--loglevel=error",
    ]
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-deps"]
    _install(NODE_PINS, HERE / "node_modules", npm)
    _install(PYTHON_PINS, PYTHON_PACKAGES, [*pip, "--target", PYTHON_PACKAGES, "-r", PYTHON_PINS])


def versions():
    node = json.loads(NODE_PINS.read_text())["dependencies"]
    python = dict(pin.split("==") for pin in PYTHON_PINS.read_text().split())
    return node | python


def _install(pins, folder, command):
    installed = folder / ".pins"
    if installed.exists() and installed.read_text() == pins.read_text():
        return
    print(f"Installing the packages of {pins}", file=sys.stderr)
    shutil.rmtree(folder, ignore_errors=True)
    if subprocess.run(command, cwd=HERE, stdout=sys.stderr).returncode:
        sys.exit(f"Could not install the packages of {pins}. The other parts run without them.")
    installed.write_text(pins.read_text())
