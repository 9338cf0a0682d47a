"""Adds controls, the runtime and the offline copy to rendered pages."""
