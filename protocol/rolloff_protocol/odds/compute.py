"""Odds by calculation, for every rule set."""

from collections.abc import Sequence

from icepool import Die

from rolloff_protocol.odds import pools
from rolloff_protocol.odds.effort import Effort
from rolloff_protocol.odds.model import Odds
from rolloff_protocol.odds.notation import Expression
from rolloff_protocol.odds.summary import summarise
from rolloff_protocol.odds.tables import Table, add
from rolloff_protocol.rules.cup import Cup, Replay
from rolloff_protocol.rules.engine import rule_set
from rolloff_protocol.rules.model import Rules, Terms

# Every usual pool fits in QUICK.
QUICK = 600_000
THOROUGH = 5_000_000


def compute(rules: Rules, sides: Sequence[Terms], steps: int = THOROUGH) -> Odds:
    """Takes checked terms. Raises TooHard if `steps` are too few, or NoForm."""
    effort = Effort(steps)
    if sides[0]["type"] == "pool":
        return summarise(rules, sides, *pools.tally(rules, sides, effort))
    tables, errors = zip(*(_scores(rules, terms, effort) for terms in sides), strict=True)
    table = add(tables[0], -tables[1], effort) if len(sides) == 2 else tables[0]
    return summarise(rules, sides, dict(table.items()), sum(errors))


def _scores(rules: Rules, terms: Terms, effort: Effort) -> tuple[Table, float]:
    if terms["type"] == "total":
        expression = Expression(effort)
        return expression.score(terms["expr"]), expression.error
    game = rule_set(rules)
    throws = [Cup(Replay((good, bad))) for good in range(1, 7) for bad in range(1, 7)]
    return Die([game.score(game.roll(rules.settings, terms, cup)) for cup in throws]), 0.0
