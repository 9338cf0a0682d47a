"""Shows mechanics as words, and marks the places where the page's script draws steps, trackers and sheets."""

from lxml.html import Element, HtmlElement

from pyengine.procedures.program import Mechanic
from pyengine.procedures.wording import Translate, mechanic_words, stop_between
from pyengine.tables import Book
from site_hooks.reading.model import Reading
from site_hooks.reading.procedures.marked import EffectRow, MarkedFields, MarkedSteps, MechanicSpan
from site_hooks.reading.procedures.rows import write_row_text


def add_procedures(reading: Reading, book: Book) -> None:
    """Call it before the book's data is written out: a row's words are in that too."""
    for page in reading.pages.values():
        places = {about["name"]: marker for marker, about in page.markers}
        spans = (each for each in page.procedures if isinstance(each, MechanicSpan))
        after = {span.element.getprevious(): span.mechanic for span in spans}
        for each in page.procedures:
            match each:
                case MechanicSpan():
                    show_as_words(each, after.get(each.element), book.translate)
                case EffectRow():
                    write_row_text(each, book.translate)
                case MarkedFields():
                    mark_fields(each)
                case MarkedSteps():
                    place = places[each.walkthrough["name"]]
                    place.set("data-steps", "")
                    place.drop_tree()
                    place.tail = None
                    each.element.addnext(place)


def show_as_words(span: MechanicSpan, next_mechanic: Mechanic | None, translate: Translate) -> None:
    element = span.element
    stop = stop_between(span.mechanic, next_mechanic) if next_mechanic and not (element.tail or "").strip() else ""
    element.clear(keep_tail=True)
    element.tag, element.text = "span", mechanic_words(span.mechanic, translate) + stop
    element.set("class", "rb-mechanic")


def mark_fields(table: MarkedFields) -> None:
    for row, name in table.names.items():
        row.set("data-field", name)
    wrapper: HtmlElement = Element("div", {"data-sheet" if table.on_sheet else "data-trackers": table.game})
    table.element.addprevious(wrapper)
    wrapper.tail, table.element.tail = table.element.tail, None
    wrapper.append(table.element)
