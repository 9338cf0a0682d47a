"""A short name for a text. Saved games hold these, so the same text must always get the same one."""

from binascii import crc32


def checksum(text: str) -> str:
    return f"{crc32(text.encode(errors='replace')):x}"
