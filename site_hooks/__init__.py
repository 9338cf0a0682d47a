"""Everything that makes a site out of Markdown."""
