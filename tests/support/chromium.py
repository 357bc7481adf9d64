"""Finds a Chromium for the browser tests. Run as a script, it installs one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

NAMES = ("chromium", "google-chrome", "google-chrome-stable")


def on_this_machine():
    """With None, Playwright uses its own."""
    return os.environ.get("TURNWRIGHT_BROWSER") or next(filter(None, map(shutil.which, NAMES)), None)


def _is_there():
    with sync_playwright() as playwright:
        return on_this_machine() or Path(playwright.chromium.executable_path).exists()


def _run(*command):
    print("Running:", *command, file=sys.stderr)
    return subprocess.run(command, check=False).returncode == 0


def _is_debian():
    """Ubuntu's package is only a stub for a snap."""
    release = Path("/etc/os-release")
    return release.exists() and "ID=debian" in release.read_text().splitlines()


if __name__ == "__main__" and not _is_there():
    if _is_debian():
        apt = [*([] if os.geteuid() == 0 else ["sudo"]), "apt-get", "-qq"]
        if _run(*apt, "update") and _run(
            *apt, "install", "-y", "--no-install-recommends", "chromium", "fonts-dejavu-core"
        ):
            sys.exit()
    if not _run(sys.executable, "-m", "playwright", "install", "chromium"):
        sys.exit("Install Chromium, or name a Chrome-like browser in TURNWRIGHT_BROWSER.")
