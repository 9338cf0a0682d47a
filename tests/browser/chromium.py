"""A Chrome or Chromium, dressed as a small phone. Run as a program, this gets one if the machine has none."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, Worker, sync_playwright

PHONE: dict[str, Any] = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}

COMMANDS = ("chromium", "google-chrome", "google-chrome-stable", "chromium-browser", "chrome")
ON_MACOS = ("Google Chrome.app/Contents/MacOS/Google Chrome", "Chromium.app/Contents/MacOS/Chromium")
ON_WINDOWS = ("Google/Chrome/Application/chrome.exe", "Chromium/Application/chrome.exe")

FEATURES_OFF = [
    # Each window would load its address bar's two menus, which are web pages: a third of a short test's time.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup"),
    # This list replaces Playwright's, so it repeats those that change how a page loads or ask other hosts.
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "AvoidCorsURLLoaderRestartOnRedirect", "DestroyProfileOnBrowserClose"),
    *("HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "PaintHolding", "ThirdPartyStoragePartitioning"),
    *("AimEnabled", "LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints"),
    *("PreconnectToSearch", "SuppressFullscreenFromUnfocusedView"),
]
FLAGS = [
    # With no graphics card, emulating one costs a third of a test's time.
    *("--disable-gpu", "--disable-software-rasterizer"),
    f"--disable-features={','.join(FEATURES_OFF)}",
]
TEST_FLAGS = [
    *FLAGS,
    # Few tests run Python for long enough to repay compiling its WebAssembly a second time.
    "--js-flags=--liftoff-only",
    # Two processes fewer to send messages to.
    *("--in-process-gpu", "--enable-features=NetworkServiceInProcess2"),
]
"""A benchmark does without these, since a phone has none of them."""


def candidates() -> Iterator[str]:
    yield from COMMANDS
    for folder in (Path("/Applications"), Path.home() / "Applications"):
        yield from (str(folder / program) for program in ON_MACOS)
    for variable in ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"):
        if variable in os.environ:
            yield from (str(Path(os.environ[variable], program)) for program in ON_WINDOWS)


def installed() -> str | None:
    return next(filter(None, map(shutil.which, candidates())), None)


def launch_options() -> dict[str, Any]:
    """With no path, Playwright starts the Chromium that it downloaded. The channel picks the whole browser."""
    path = installed()
    return {"executable_path": path} if path else {"channel": "chromium"}


def install() -> None:
    if installed() or is_downloaded():
        return
    # Ubuntu's package is a Snap, which does not run in a container.
    if is_debian() and os.geteuid() == 0:
        source = "Debian's packages"
        commands = [["apt-get", "update"], ["apt-get", "install", "--yes", "--no-install-recommends", "chromium"]]
    else:
        source = "Playwright's download"
        libraries = ["--with-deps"] if sys.platform == "linux" and os.geteuid() == 0 else []
        commands = [[sys.executable, "-m", "playwright", "install", *libraries, "--no-shell", "chromium"]]
    print(f"The browser tests need Chrome or Chromium, and there is none. Getting one from {source}", flush=True)
    if any(subprocess.call(line, env={**os.environ, "DEBIAN_FRONTEND": "noninteractive"}) for line in commands):
        sys.exit("Chromium could not be installed; install Chrome or Chromium yourself, and run this again")


def is_downloaded() -> bool:
    with sync_playwright() as playwright:
        return Path(playwright.chromium.executable_path).exists()


def is_debian() -> bool:
    release = Path("/etc/os-release")
    return release.exists() and "ID=debian" in release.read_text("utf-8").split()


def engine_ready(page: Page) -> None:
    page.wait_for_selector("html[data-engine=ready]", state="attached", timeout=90_000)


def engine_workers(page: Page) -> list[Worker]:
    """A list that grows by each engine that the page starts. Material's search has a worker too."""
    workers: list[Worker] = []
    page.on("worker", lambda worker: workers.append(worker) if "/rollbook/" in worker.url else None)
    return workers


def scale_text(page: Page, percent: int) -> None:
    """As a phone's text size setting does. Material's own size is 125%."""
    page.add_init_script(
        f"addEventListener('DOMContentLoaded', () => document.documentElement.style.fontSize = '{1.25 * percent}%')"
    )


if __name__ == "__main__":
    install()
