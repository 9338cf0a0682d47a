"""Where this Rollbook came from, so that a book's workflow can install the same one. It is not on PyPI."""

import json
import re
import subprocess
from importlib.metadata import distribution
from urllib.parse import urlsplit
from urllib.request import url2pathname

UNKNOWN = "git+https://example.invalid/FILL-IN/rollbook.git"
# A password or token before the host is left behind, since a book's repository may be public.
REMOTE = re.compile(r"https?://(?:[^/]*@)?([^/]+)/(.+)|(?:ssh://)?\w+@([^/:]+)(?::\d+(?=/))?[:/](.+)")


def installed_from() -> str:
    """As pip would take it. Installers record this as PEP 610 says."""
    origin = json.loads(distribution("rollbook").read_text("direct_url.json") or "{}")
    if vcs := origin.get("vcs_info"):
        return f"{vcs['vcs']}+{origin['url']}@{vcs['commit_id']}"
    return cloned_from(url2pathname(urlsplit(origin["url"]).path)) if "dir_info" in origin else UNKNOWN


def cloned_from(folder: str) -> str:
    """The clone's remote, at the newest of its commits that the remote has too."""

    def git(*arguments: str) -> str:
        command = ["git", "--git-dir", f"{folder}/.git", *arguments]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()

    try:
        remote, commit = REMOTE.fullmatch(git("remote", "get-url", "origin")), git("merge-base", "HEAD", "origin/HEAD")
    except (OSError, subprocess.CalledProcessError):
        return UNKNOWN
    return f"git+https://{'/'.join(filter(None, remote.groups()))}@{commit}" if remote else UNKNOWN
