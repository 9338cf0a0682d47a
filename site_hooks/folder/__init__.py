"""A folder of Markdown with no mkdocs.yml: built as it is, never written into, and never trusted."""
