"""One module for each command: `add_arguments(parser)` and `run(args)`. Its docstring is its help."""
