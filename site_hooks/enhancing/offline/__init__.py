"""Makes a finished site installable, and able to save itself on a phone."""

from site_hooks.enhancing.offline.finishing import HEAD_LINKS, VERSIONED, finish, is_installable
from site_hooks.enhancing.offline.not_found import add_not_found_page

__all__ = ["HEAD_LINKS", "VERSIONED", "add_not_found_page", "finish", "is_installable"]
