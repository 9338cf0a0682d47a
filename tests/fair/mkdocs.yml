site_name: The Fair
plugins:
  - rollbook:
      id: the-fair
      systems: [fair]
