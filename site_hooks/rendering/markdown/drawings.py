"""An SVG opened at its own address could run scripts, or ask another site. Shown as a picture, it can do neither."""

from base64 import b64encode

from lxml import etree

SVG = "http://www.w3.org/2000/svg"


def wrap_drawing(drawing: bytes) -> bytes:
    """An SVG of the same size, which holds nothing but the drawing as a picture."""
    parser = etree.XMLParser(recover=True, resolve_entities=False, huge_tree=True)
    root = etree.fromstring(drawing if drawing.strip() else b"<svg/>", parser)
    size = {name: value for name in ("width", "height", "viewBox") if root is not None and (value := root.get(name))}
    x, y, *_ = [*size.get("viewBox", "").replace(",", " ").split(), "0", "0"]
    wrapper = etree.Element("svg", {"xmlns": SVG, **size})
    data = f"data:image/svg+xml;base64,{b64encode(drawing).decode()}"
    etree.SubElement(wrapper, "image", x=x, y=y, width="100%", height="100%", href=data)
    return etree.tostring(wrapper)
