"""Books made of a few files."""

from site_hooks.rendering.notes import render_folder


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def rendered(folder, files):
    """The root element of each note."""
    return {note.file: note.root for note in render_folder(write(folder, files)).notes}


def texts(root, path):
    return [element.text_content().strip() for element in root.xpath(path)]


def snapshot(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
