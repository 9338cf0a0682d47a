site_name: My book
theme: material

plugins:
  - rollbook:
      # Players' saves are kept under this id. Retitle and move the book freely, but leave the id as it is.
      id: my-book

markdown_extensions:
  - admonition
  - attr_list
  - md_in_html
  - pymdownx.details
  - pymdownx.superfences
