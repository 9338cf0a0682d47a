"""A card to print and stand on each table: the Wi-Fi's code, then the book's."""

from html import escape
from typing import NamedTuple

import segno
from segno.helpers import make_wifi_data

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


def table_card(title: str, url: str, wifi: WiFi | None) -> str:
    steps = [("Open the book", url, f"<code>{url}</code>")]
    if wifi:
        code = make_wifi_data(wifi.name, wifi.password, "WPA" if wifi.password else None)
        password = f"<br>Password: <code>{escape(wifi.password)}</code>" if wifi.password else ""
        steps.insert(0, ("Join the Wi-Fi", code, f"<code>{escape(wifi.name)}</code>{password}"))
    sections = "".join(
        f"<section><h2>{f'{number}. ' * bool(wifi)}{heading}</h2>{qr_code(code, heading)}<p>{caption}</p></section>"
        for number, (heading, code, caption) in enumerate(steps, 1)
    )
    return f"""<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>{escape(title)}: table card</title><style>{STYLE}</style>
<h1>{escape(title)}</h1>
<main>{sections}</main>
<footer>
<p>Point your camera at a code. If your phone says that this Wi-Fi has no internet, stay connected.</p>
<p>Your game is kept on your phone, under this address. <b>Export it before you leave.</b><br>
Forgot? Open <code>{url}?games</code> in the same browser.</p>
</footer>
<button onclick="print()">Print</button>
</html>"""


def qr_code(content: str, title: str) -> str:
    return segno.make_qr(content, error="m", encoding="utf-8").svg_inline(omitsize=True, title=title)
