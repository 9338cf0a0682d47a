"""Finding a browser for the tests."""

import pytest

from tests.browser import chromium


@pytest.mark.parametrize(
    "path",
    [
        "bin/google-chrome",
        "Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        "Local/Google/Chrome/Application/chrome.exe",
    ],
)
def test_a_browser_is_found_where_each_system_keeps_it(tmp_path, monkeypatch, path):
    for variable, folder in {"PATH": "bin", "HOME": "", "LOCALAPPDATA": "Local"}.items():
        monkeypatch.setenv(variable, str(tmp_path / folder))
    program = tmp_path / path
    program.parent.mkdir(parents=True)
    program.touch(0o755)
    assert str(program) in map(chromium.shutil.which, chromium.candidates())


@pytest.mark.parametrize(("user", "expected"), [(0, "apt-get install"), (1000, "playwright install")])
def test_with_none_it_says_so_and_gets_one(monkeypatch, capsys, user, expected):
    commands = []
    monkeypatch.setattr(chromium, "installed", lambda: None)
    monkeypatch.setattr(chromium, "is_downloaded", lambda: False)
    monkeypatch.setattr(chromium, "is_debian", lambda: True)
    monkeypatch.setattr(chromium.os, "geteuid", lambda: user, raising=False)
    monkeypatch.setattr(chromium.subprocess, "call", lambda line, env: commands.append(" ".join(line)))
    chromium.install()
    assert expected in commands[-1]
    assert "there is none" in capsys.readouterr().out
