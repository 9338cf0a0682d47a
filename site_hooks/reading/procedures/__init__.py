"""Compiles a book's trackers, sheets, lists of steps and rows with effects into `pyengine.procedures.program`.

1. `marked`: what the `play:` markers point at.
2. `declarations`: the tables of trackers and the sheet give a game its names.
3. `pieces`: an item's text is cut into prose, rolls, links and mechanics (`mechanics`, `conditions` and `scope`
   read a code span).
4. `items` and `rows`: the pieces become instructions (`blocks` finds what is nested in an item, `outcomes` reads
   the bullets under a roll, and `clauses` a sentence that opens with "On a 1").
5. `loops`: no procedure may be endless.

`compiler` runs them in that order. It needs only HTML, so it works on any generator's pages.
"""
