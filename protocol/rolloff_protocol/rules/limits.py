"""The limits of version 1 of every rule set. Logs depend on them: a change needs a new version."""

MAX_DICE = 1_000  # one side's own dice, over all terms and repeats
DICE_BUDGET = 1_000  # further dice that one side's explosions and rerolls may draw
MAX_SIDES = 1_000_000
MAX_NUMBER = 1_000_000_000
MAX_REPEAT = 100
MAX_PARTS = 100  # the nodes and modifiers of an expression, or the terms of a pool
MAX_WORK = 2_000  # an expression's parts times its repeats, which is what a throw must visit
MAX_NESTING = 16
MAX_MODIFIERS = 8  # on one term, since each may pass over every die
MAX_WORD = 40  # an inline label, or a rung's name
MAX_RUNGS = 20
MAX_SHIFT = 100
MAX_SCORE = 2**52 - 1  # so that a margin, the gap between two scores, stays below 2^53
