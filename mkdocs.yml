site_name: Rollbook
site_description: Five tabletop rulebooks that roll and keep the books, offline

theme:
  name: material
  features:
    - navigation.footer
    - navigation.indexes

markdown_extensions:
  - admonition
  - attr_list
  - md_in_html
  - pymdownx.details
  - pymdownx.superfences

plugins:
  - rollbook:
      id: rollbook-five-rulebooks
      systems:
        - pyengine.systems.town_phase
        - pyengine.systems.settlement_actions
        - pyengine.systems.realm_events
        - pyengine.systems.town_adventures
        - pyengine.systems.card_encounters

nav:
  - index.md
  - Town phase:
      - town-phase/index.md
      - town-phase/play.md
      - town-phase/gate.md
      - town-phase/events.md
      - town-phase/haggling.md
      - town-phase/lodging.md
      - town-phase/around-town.md
      - town-phase/market.md
      - town-phase/leads.md
      - town-phase/leaving.md
      - town-phase/tests.md
  - Settlement actions:
      - settlement-actions/index.md
      - settlement-actions/play.md
      - settlement-actions/hex-turns.md
      - settlement-actions/town-turns.md
      - settlement-actions/downtime.md
  - Realm events:
      - realm-events/index.md
      - realm-events/play.md
      - realm-events/events.md
      - realm-events/threads.md
      - realm-events/omens.md
  - Town adventures:
      - town-adventures/index.md
      - town-adventures/play.md
      - town-adventures/starting.md
      - town-adventures/scenes.md
      - town-adventures/scene-types.md
      - town-adventures/challenges.md
      - town-adventures/ending.md
      - town-adventures/stand-ins.md
  - Card encounters:
      - card-encounters/index.md
      - card-encounters/play.md
      - card-encounters/zones.md
      - card-encounters/cities.md
      - card-encounters/resolving.md
  - Manual:
      - manual/index.md
      - For players:
          - manual/rolling.md
          - manual/playing.md
          - manual/notation.md
      - For GMs and hosts:
          - manual/hosting.md
          - manual/shared-table.md
          - manual/packing.md
      - For authors:
          - manual/publishing.md
          - manual/private.md
          - manual/tables.md
          - manual/sentences.md
          - manual/procedures.md
          - manual/obsidian.md
          - manual/importing.md
          - manual/generators.md
          - manual/roll-commands.md
      - For programmers:
          - manual/walkthroughs.md
          - manual/api.md
          - manual/saves.md
          - manual/protocol.md
          - manual/architecture.md
          - manual/runtime.md
          - manual/speed.md
