"""The laptop's list of its tables. Its address is a secret of the terminal, since it gives out every GM's key."""

import secrets
from collections.abc import Mapping
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

from aiohttp import web

from pyengine.play.shared_table import GM
from site_hooks.delivery.hosting.card import qr_code
from site_hooks.delivery.shared_tables.routes import SharedTables
from site_hooks.delivery.shared_tables.store import Json, Saved
from site_hooks.enhancing.words import catalogue

PRIVATE = {"Cache-Control": "no-store", "Referrer-Policy": "same-origin"}
STYLE = """
:root { color-scheme: light dark }
body { max-width: 44em; margin: 2em auto; padding: 0 1em; font: 1.05em/1.5 system-ui, sans-serif }
section { border-top: 1px solid; padding: 0.5em 0 1em; overflow-wrap: anywhere }
h2 { margin: 0.3em 0 0 }
form { display: inline }
a, button, summary { font: inherit; margin-right: 1em; padding: 0.4em 0; cursor: pointer }
button { padding: 0.4em 1em }
svg { display: block; width: 16em; background: #fff }
"""


class TableList:
    def __init__(self, tables: SharedTables, settings: Mapping[str, Any]) -> None:
        self.tables, self.settings = tables, settings
        self.path = f"tables-{secrets.token_urlsafe(16)}"
        self.book: Path = tables.site / settings["runtime"]["book"]["path"]
        words = (catalogue() | settings["words"]).items()
        self.words = {key.removeprefix("laptop."): escape(text) for key, text in words}

    def add_to(self, app: web.Application) -> None:
        app.router.add_get(f"/{self.path}", self.page)
        app.router.add_get(f"/{self.path}/{{key}}", self.export)
        app.router.add_post(f"/{self.path}/{{key}}", self.close)

    async def page(self, request: web.Request) -> web.Response:
        title = self.words["title"].replace("{title}", escape(self.settings["title"]))
        sections = "".join(map(self.section, self.tables.store.all())) or f"<p>{self.words['none']}</p>"
        html = f"""<!doctype html><html lang="{escape(self.settings["language"].replace("_", "-"))}">
<meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>{title}</title><style>{STYLE}</style>
<main><h1>{title}</h1>{sections}</main></html>"""
        return web.Response(text=html, content_type="text/html", headers=PRIVATE)

    def section(self, saved: Saved) -> str:
        words, here = self.words, f"/{self.path}/{saved.gm_key}"
        state = "other_book" if saved.book != self.tables.book_id else "closed" if saved.closed else "open"
        live = self.tables.tables.get(saved.id)
        phones = len({connection.seat for connection in live.connections}) if live else 0
        about = words[state].replace("{phones}", str(phones)).replace("{time}", saved.played.replace("T", " "))
        controls = f'<a href="{here}">{words["export"]}</a>'
        if state == "open":
            link = self.tables.link(saved, saved.gm_key)
            controls += f'<a href="{escape(link)}">{words["be_gm"]}</a>'
            controls += f"<details><summary>{words['new_phone']}</summary>{qr_code(link, words['be_gm'])}</details>"
            controls += f"<details><summary>{words['close']}</summary>"
            controls += f'<form method="post" action="{here}"><button>{words["close_now"]}</button></form></details>'
        return f"<section><h2>{escape(saved.name)}</h2><p>{about}</p>{controls}</section>"

    async def export(self, request: web.Request) -> web.Response:
        saved, file = await self.as_gm(request, "export")
        name = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(saved.name, safe='')}.rollbook.json"}
        return web.json_response(text=file["text"], headers=PRIVATE | name)

    async def close(self, request: web.Request) -> web.Response:
        await self.as_gm(request, "close")
        raise web.HTTPSeeOther(f"/{self.path}")

    async def as_gm(self, request: web.Request, kind: str) -> tuple[Saved, Json]:
        self.tables.admit(request)
        if not (saved := self.tables.store.find(request.match_info["key"])):
            raise web.HTTPNotFound
        reply = await self.tables.live(saved.id).take(GM, self.book, {"kind": kind, "id": secrets.token_urlsafe(16)})
        if "error" in reply:
            raise web.HTTPUnprocessableEntity(text=reply["error"])
        return saved, reply["ok"]
