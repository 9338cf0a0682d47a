"""Makes a finished site installable, and able to save itself on a phone."""

from site_hooks.enhancing.offline.finishing import HEAD_LINKS, VERSIONED, finish, is_installable

__all__ = ["HEAD_LINKS", "VERSIONED", "finish", "is_installable"]
