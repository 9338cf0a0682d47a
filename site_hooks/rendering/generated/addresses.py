"""Where a built site expects to be served, and links that hold wherever it is."""

import posixpath
from collections import Counter
from collections.abc import Collection, Iterable
from urllib.parse import SplitResult, quote, unquote, urlsplit

from selectolax.lexbor import LexborHTMLParser, LexborNode

from site_hooks.rendering.markdown.targets import relative_url

LINKS = ("href", "src")


def url_of(file: str) -> str:
    return quote(file.removesuffix("index.html") if posixpath.basename(file) == "index.html" else file)


def split_url(link: str) -> SplitResult:
    """One that is broken has no parts."""
    try:
        return urlsplit(link)
    except ValueError:
        return urlsplit("")


class Address:
    """Hugo and Jekyll write links from the host's root, such as /repo/rules/, or as whole URLs."""

    def __init__(self, files: Collection[str], documents: Iterable[LexborHTMLParser]) -> None:
        self.files = files
        own = [
            split_url(node.attrs.sget("href"))
            for document in documents
            for node in document.css("link[rel=canonical], link[rel=stylesheet], a[href^='/']:first-child")
        ]
        bases = Counter(base for url in own if url.path.startswith("/") and (base := self.base_of(url.path)))
        self.base = next((base for base, _ in bases.most_common(1)), "/")
        self.hosts = {"", *(url.netloc for url in own if self.base_of(url.path) == self.base)}
        origins = (f"{url.scheme}://{url.netloc}" for url in own if url.scheme and url.netloc in self.hosts)
        self.home = next(origins, "") + self.base

    def base_of(self, path: str) -> str | None:
        """What comes before the longest ending that names a file of the site."""
        starts = (at + 1 for at, character in enumerate(path[:-1]) if character == "/")
        return next((path[:start] for start in starts if self.file_at(path[start:])), None)

    def file_at(self, url: str) -> str | None:
        path = unquote(url)
        spellings = (path, f"{path}.html", posixpath.join(path, "index.html"))
        return next((file for file in spellings if file in self.files), None)

    def relative(self, link: str, page: str) -> str:
        """The same link from the url `page`, if it leads to a file of the site by way of the root."""
        url = split_url(link)
        if url.netloc not in self.hosts or not url.path.startswith(self.base):
            return link
        if not (file := self.file_at(url.path.removeprefix(self.base))):
            return link
        return url._replace(scheme="", netloc="", path=relative_url(url_of(file), page)).geturl()

    def make_relative(self, root: LexborNode | LexborHTMLParser, page: str) -> None:
        for name in LINKS:
            for node in root.css(f"[{name}^='/'], [{name}^=http]"):
                node.attrs[name] = self.relative(node.attrs.sget(name), page)
