"""A site that another generator built, on its way through the stages."""

from dataclasses import dataclass, field
from pathlib import Path

from site_hooks.delivery.in_place import check_site, write_site
from site_hooks.delivery.output import lock
from site_hooks.delivery.packing.archive import remove_old_zips
from site_hooks.enhancing import offline
from site_hooks.enhancing.book import Enhanced, Options, enhance
from site_hooks.enhancing.head import add_head
from site_hooks.progress import log, report
from site_hooks.rendering.generated.book import check_comments, read_generated
from site_hooks.rendering.generated.pages import GeneratedPage, split_site
from site_hooks.rendering.markdown.targets import relative_url
from site_hooks.sources.built_site import Record, digest, original_pages, read_record
from site_hooks.sources.settings import id_from_name


@dataclass
class Choices:
    """What the author gave on the command line."""

    content: str = ""
    id: str = ""
    systems: list[str] = field(default_factory=list)


def enhance_site(site: Path, choices: Choices) -> None:
    """The whole of `rollbook enhance`. Nothing is written until every page has been read."""
    with lock(site):
        record = read_record(site)
        originals = original_pages(site, record)
        generated = split_site(site, originals, choices.content)
        check_comments(site, originals)
        check_site(site)
        reading, data = read_generated(generated.pages, choices.systems)
        report(reading.faults)
        options = Options(choices.id or id_from_name(site), generated.title, Path(), generated.language, generated.home)
        enhanced = enhance(reading, data, options)
        pages = {page.path: finished(page, enhanced) for page in generated.pages}
        own = [name for name, module in data["systems"].items() if module in choices.systems]
        now = Record(choices.content, own, {digest(html): originals[path] for path, html in pages.items()})
        others = {path: html.encode() for path, html in originals.items() if path not in pages}
        write_site(site, enhanced.runtime.files | others | pages, record, now)
        remove_old_zips(site, {options.id})
        offline.add_not_found_page(site, enhanced.settings)
        offline.finish(site, options.id, options.title)
    log.info(f"Enhanced {site} (pages: {len(pages)}, tables: {len(data['tables'])})")


def finished(page: GeneratedPage, enhanced: Enhanced) -> bytes:
    html = page.around(enhanced.contents[page.file])
    return add_head(html, relative_url("", page.url), enhanced.settings, enhanced.runtime).encode()
