"""Make a site that another generator built roll, play and work offline. The folder is changed in place.

examples:
  rollbook enhance _site                          after `jekyll build`
  rollbook enhance public --content .post-body    after `hugo`, naming the element that holds each page's text
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from site_hooks.generated import Choices, enhance_site
from site_hooks.progress import show_progress


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("site", type=Path, metavar="SITE", help="the folder of HTML")
    parser.add_argument("--content", default="", metavar="SELECTOR", help="each page's content (default: found)")
    parser.add_argument("--id", default="", help="the name under which players' games are kept")
    parser.add_argument("--system", action="append", default=[], metavar="MODULE", help="your own, in this folder")


def run(args: Namespace) -> None:
    show_progress()
    enhance_site(args.site, Choices(args.content, args.id, args.system))
