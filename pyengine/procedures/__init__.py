"""Plays procedures written in Markdown, as one `System` for each game.

`program` is the data that the build compiles. `system` offers each procedure as an action, which `interpreter`
plays: `evaluating` works out values and conditions, and `values` keeps the trackers and sheets in `state`.
"""
