"""The same save and faces give the same result on CPython and in Pyodide, whose set order differs at each start."""

import json

import pytest

from pyengine.play import requests
from tests.browser.chromium import engine_ready
from tests.engine.random_player import SYSTEMS, play_at_random

pytestmark = pytest.mark.cold_start

KEEP_WORKER = """Worker = class extends Worker {
  constructor(url, options) {
    super(url, options);
    if (options?.name === "rollbook") window.engine = this;
  }
}"""
ASK_ALL = """async (requests) => {
  const replies = [];
  for (const request of requests) {
    engine.postMessage({ kind: "ask", request });
    replies.push(await new Promise((resolve) => engine.onmessage = ({ data }) => data.reply && resolve(data.reply)));
  }
  return replies;
}"""


def test_every_tap_of_a_random_game_gives_the_same_reply(new_phone, server, monkeypatch):
    asked, expected, play = [], [], requests.play

    def recorded(book, request, chance):
        reply = play(book, request, chance)
        asked.append(json.dumps({"op": "play", **request}))
        expected.append(json.loads(json.dumps({"ok": reply})))
        return reply

    monkeypatch.setattr(requests, "play", recorded)
    for system in SYSTEMS:
        play_at_random(system, seed=7, taps=120, real=True)
    assert len(asked) > 600

    for page in (new_phone(), new_phone()):
        page.add_init_script(KEEP_WORKER)
        page.goto(server.url)
        engine_ready(page)
        for request, reply, right in zip(asked, page.evaluate(ASK_ALL, asked), expected, strict=True):
            assert json.loads(reply) == right, request
