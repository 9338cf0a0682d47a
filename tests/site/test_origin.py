import subprocess

import pytest

from site_hooks.commands.origin import UNKNOWN, cloned_from


@pytest.mark.parametrize(
    ("remote", "source"),
    [
        ("https://example.com/us/rollbook.git", "git+https://example.com/us/rollbook.git@{}"),
        ("https://me:token@example.com/us/rollbook", "git+https://example.com/us/rollbook@{}"),
        ("git@example.com:us/rollbook.git", "git+https://example.com/us/rollbook.git@{}"),
        ("ssh://git@example.com:22/us/rollbook.git", "git+https://example.com/us/rollbook.git@{}"),
        ("../rollbook", UNKNOWN),
    ],
)
def test_a_clone_is_named_by_its_remote_and_a_commit_that_is_there(tmp_path, remote, source):
    def git(*arguments):
        author = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
        return subprocess.check_output(["git", *author, *arguments], cwd=tmp_path, text=True).strip()

    assert cloned_from(str(tmp_path)) == UNKNOWN
    git("init", "--quiet")
    git("remote", "add", "origin", remote)
    git("commit", "--allow-empty", "-m", "Pushed")
    git("update-ref", "refs/remotes/origin/HEAD", "HEAD")
    git("commit", "--allow-empty", "-m", "Not pushed")
    assert cloned_from(str(tmp_path)) == source.format(git("rev-parse", "HEAD~"))
