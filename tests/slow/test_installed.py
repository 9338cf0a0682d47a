"""The package as an author gets it: built from a git URL, and used far from any checkout."""

import os
import shutil
import subprocess
import sys

from playwright.sync_api import expect

from site_hooks.enhancing.runtime import RULEBOOKS
from tests.browser.rolling import open_page, roll

SOURCES = [".gitignore", "LICENSE", "README.md", "deno.json", "deno.lock", "hatch_build.py", "mkdocs.yml"]
SOURCES += ["pyproject.toml", "docs", "pyengine", "site_hooks"]

# Any use of the network or of another program fails.
ALONE = """
import sys
def refuse(event, details):
    assert event not in ("socket.connect", "socket.getaddrinfo", "subprocess.Popen"), (event, details)
sys.addaudithook(refuse)
import site_hooks.commands.cli
assert site_hooks.commands.cli.__file__.startswith(sys.argv.pop(1))
sys.exit(site_hooks.commands.cli.main())
"""


def test_an_installed_rollbook_builds_the_rulebooks_with_no_network_and_no_tools(tmp_path, serve, page):
    repository, installed = tmp_path / "repository", tmp_path / "installed"
    repository.mkdir()
    for name in SOURCES:
        (shutil.copytree if (RULEBOOKS / name).is_dir() else shutil.copy)(RULEBOOKS / name, repository / name)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    for command in (["init"], ["add", "."], ["commit", "-m", "All"]):
        subprocess.run([*git, *command], cwd=repository, check=True)
    pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-build-isolation", "--no-cache-dir"]
    subprocess.run([*pip, "--target", installed, f"git+{repository.as_uri()}"], check=True)
    assert list(installed.glob("rollbook-*/licenses/**/NOTICES.txt"))
    assert (installed / "site_hooks/assets/python_stdlib.zip").exists()

    for command in (["new", "book", "--rulebooks"], ["build", "book", "-d", "site"]):
        environment = os.environ | {"PYTHONPATH": str(installed)}
        subprocess.run([sys.executable, "-c", ALONE, installed, *command], cwd=tmp_path, env=environment, check=True)
    open_page(page, serve(tmp_path / "site").url + "town-phase/events/")
    roll(page.locator("button[data-roll]").first)
    expect(page.locator("[data-roll-table] [aria-current=true]").first).to_be_visible()
