# Publishes the book on GitHub Pages. Once, under Settings > Pages, set Source to "GitHub Actions".
name: Publish

on:
  push:
    branches: [main, master]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          # The same as Pyodide's, so that a book's own Python can be compiled.
          python-version: "3.14"
      - id: pages
        uses: actions/configure-pages@v6
      - run: pip install -r requirements.txt
      - run: rollbook build -d _site
        env:
          ROLLBOOK_SITE_URL: ${{ steps.pages.outputs.base_url }}
      - run: rollbook pack -o _site/book.zip
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _site
      - id: deployment
        uses: actions/deploy-pages@v5
