"""One game on many phones. The laptop is its one authority.

`routes` takes the phones' messages, and hands each to a process of `workers`. There `jobs` loads the table from
`store`, asks the engine, and saves the change; `views` tells each phone. docs/manual/protocol.md has the messages.
"""
