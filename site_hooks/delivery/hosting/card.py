"""A card to print and stand on each table: the Wi-Fi's code, then the book's."""

from collections.abc import Mapping
from html import escape, unescape
from typing import Any, NamedTuple

import segno
from segno.helpers import make_wifi_data

from site_hooks.enhancing.words import catalogue

STYLE = """
body { max-width: 17cm; margin: 1cm auto; padding: 0 1em; font: 14pt/1.4 Georgia, serif; text-align: center;
  color: #000; background: #fff; overflow-wrap: anywhere }
main { display: flex; flex-wrap: wrap; justify-content: center; gap: 0 1cm }
section { width: 7.2cm }
h2 { margin-bottom: 0; font-size: 1.15em }
section p { margin-top: 0 }
code { font-weight: bold; font-size: 0.9em }
footer { border-top: 1px solid; font-size: 0.8em }
button { padding: 0.5em 2em; font: inherit }
@media print { button { display: none } }
"""


class WiFi(NamedTuple):
    name: str
    password: str | None


def table_card(settings: Mapping[str, Any], url: str, wifi: WiFi | None) -> str:
    """`settings` are those of the book's pages."""
    words = {key.removeprefix("stand."): escape(text) for key, text in (catalogue() | settings["words"]).items()}
    title = escape(settings["title"])
    steps = [(words["open"], url, f"<code>{url}</code>")]
    if wifi:
        code = make_wifi_data(wifi.name, wifi.password, "WPA" if wifi.password else None)
        password = f"<br>{words['password']} <code>{escape(wifi.password)}</code>" if wifi.password else ""
        steps.insert(0, (words["join"], code, f"<code>{escape(wifi.name)}</code>{password}"))
    sections = "".join(
        f"<section><h2>{f'{number}. ' * bool(wifi)}{heading}</h2>{qr_code(code, heading)}<p>{caption}</p></section>"
        for number, (heading, code, caption) in enumerate(steps, 1)
    )
    return f"""<!doctype html>
<html lang="{escape(settings["language"].replace("_", "-"))}">
<meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>{words["title"].replace("{title}", title)}</title><style>{STYLE}</style>
<h1>{title}</h1>
<main>{sections}</main>
<footer>
<p>{words["scan"]}</p>
<p>{words["kept"]} <b>{words["export"]}</b><br>
{words["forgot"].replace("{address}", f"<code>{url}?games</code>")}</p>
</footer>
<button onclick="print()">{words["print"]}</button>
</html>"""


def qr_code(content: str, title: str) -> str:
    return segno.make_qr(content, error="m", encoding="utf-8").svg_inline(omitsize=True, title=unescape(title))
