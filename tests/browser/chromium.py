"""The Chromium on PATH, dressed as a small phone."""

import shutil
from typing import Any

from playwright.sync_api import Page, Worker

PHONE: dict[str, Any] = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


def launch_options() -> dict[str, Any]:
    for name in ("chromium", "chromium-browser", "google-chrome"):
        if path := shutil.which(name):
            return {"executable_path": path}
    raise FileNotFoundError("Chromium is not on PATH; install it with: sudo apt-get install chromium")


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
