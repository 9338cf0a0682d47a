"""Which files a phone is asked to save."""

import json

from site_hooks.enhancing.offline import finishing

LUNR = "assets/javascripts/lunr/"


def test_it_saves_what_readers_need_and_nothing_that_a_host_may_withhold(tmp_path, monkeypatch):
    monkeypatch.setattr(finishing, "LARGEST_ATTACHMENT", 10)
    saved = {
        "index.html": "a page of any length",
        "404.html": "",
        "map.png": "small",
        "rollbook/pyodide.0123456789ab.bin": "a runtime of any length",
        "search/search_index.json": json.dumps({"config": {"lang": ["en", "de"]}}),
        f"{LUNR}min/lunr.de.min.js": "",
        f"{LUNR}min/lunr.stemmer.support.min.js": "",
    }
    left = ["CNAME", ".well-known/a.txt", "a.js.map", f"{LUNR}min/lunr.fr.min.js", f"{LUNR}wordcut.js"]
    for path, text in (saved | dict.fromkeys(left, "") | {"film.mp4": "a large attachment"}).items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(text)
    assert set(finishing.worth_saving(tmp_path)) == set(saved)
