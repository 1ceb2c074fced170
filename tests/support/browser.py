"""Finds Chromium for the tests and benchmarks. Run as a module, it installs one if there is none."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
MACOS_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"


def find(playwright):
    if setting := os.environ.get("REFDIST_BROWSER"):
        if found := shutil.which(setting):
            return found
        raise RuntimeError(f"REFDIST_BROWSER is {setting!r}, which is not a program.")
    candidates = (*NAMES, MACOS_CHROME, playwright.chromium.executable_path)
    return next(filter(None, map(shutil.which, candidates)), None)


def launch(playwright, *flags):
    path = find(playwright)
    if not path:
        raise RuntimeError("No Chromium or Chrome found. Run `make test`, or set REFDIST_BROWSER.")
    return playwright.chromium.launch(executable_path=path, args=["--disable-quic", *flags])


def launch_lean(playwright):
    """Chromium renders its address bar's popups for each new page, which is a third of what a page costs."""
    with launch(playwright) as browser:
        command = browser.new_browser_cdp_session().send("SystemInfo.getInfo")["commandLine"]
    # Only the last such flag counts, so Playwright's own list is repeated.
    disabled = [
        *re.findall(r"--disable-features=(\S+)", command),
        "WebUIOmniboxPopup",
        "WebUIOmniboxAimPopup",
    ]
    return launch(playwright, f"--disable-features={','.join(disabled)}")


def apt_install(*packages):
    apt = ["apt-get"] if os.geteuid() == 0 else ["sudo", "--non-interactive", "apt-get"]
    steps = (["update", "-qq"], ["install", "-y", "-qq", *packages])
    return bool(shutil.which(apt[0])) and all(subprocess.call([*apt, *step]) == 0 for step in steps)


def install_from_debian():
    release = Path("/etc/os-release")
    # Ubuntu's package of that name only points to a snap.
    return release.exists() and "ID=debian" in release.read_text().splitlines() and apt_install("chromium")


if __name__ == "__main__":
    with sync_playwright() as playwright:
        if not find(playwright) and not install_from_debian():
            sys.exit(subprocess.call([sys.executable, "-m", "playwright", "install", "chromium"]))
