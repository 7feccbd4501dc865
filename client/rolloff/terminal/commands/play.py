"""Rolls and contests."""

from rolloff import BadInput, Challenge, Refused
from rolloff.terminal.arguments import read_options, read_seat
from rolloff.terminal.commands.registry import command
from rolloff.terminal.sitting import Sitting
from rolloff_protocol.text import folded


@command("roll", "TERMS", "Roll for all to see. Also /r, or just the dice.", aliases=("r",))
async def roll(sitting: Sitting, text: str) -> None:
    terms, rules, settings = read_options(text)
    await sitting.table.roll(terms, rules=rules, settings=settings)


@command("gmroll", "TERMS", "Roll for your eyes and the GM's only.")
async def gmroll(sitting: Sitting, text: str) -> None:
    terms, rules, settings = read_options(text)
    await sitting.table.roll(terms, rules=rules, settings=settings, show="me")


@command("vs", "NAME TERMS", "Challenge someone.")
async def vs(sitting: Sitting, text: str) -> None:
    table, me, before = sitting.table, sitting.me, read_options(text)
    if not before.rest:
        raise BadInput("Say whom you challenge, and with what: /vs NAME TERMS.")
    found = await sitting.soon(lambda: read_seat(before.rest, table.seats))
    if not found:
        others = ", ".join(seat.name for seat in table.seats if seat.id != me.id) or "nobody yet"
        raise BadInput(f"Nobody here has that name. You can challenge: {others}.", "not_found")
    seat, after = found[0], read_options(found[1])
    rules, settings = before.rules or after.rules, after.settings | before.settings
    challenge = await table.challenge(seat, after.rest, rules=rules, settings=settings)
    sitting.expect(table.result(challenge))


@command("answer", "TERMS", "Defend against the oldest challenge to you.")
async def answer(sitting: Sitting, text: str) -> None:
    terms, rules, settings = read_options(text)
    challenge, me = await _oldest_to_me(sitting), sitting.me

    def owed() -> int:
        same = (each for each in sitting.table.challenges if each.id == challenge.id)
        return sum(side.seat == me.id and not side.declared for c in same for side in c.sides)

    if settings or (rules and folded(rules) != challenge.rules):
        raise BadInput(f"The challenge has fixed the rules ({challenge.rules}). Give only dice.")
    before, verdict = owed(), sitting.expect(sitting.table.answer(challenge, terms))
    # The next line waits for this answer to be stored, but not for the other defenders.
    await sitting.until(lambda: verdict.done() or owed() < before)


@command("decline", "", "Turn down the oldest challenge to you.")
async def decline(sitting: Sitting, text: str) -> None:
    await sitting.table.decline(await _oldest_to_me(sitting))


@command("withdraw", "", "Take back your latest challenge.")
async def withdraw(sitting: Sitting, text: str) -> None:
    me = sitting.me
    mine = [each for each in sitting.table.challenges if each.sides[0].seat == me.id]
    if not mine:
        raise Refused("You have no challenge open.", "not_found")
    await sitting.table.withdraw(mine[-1])


async def _oldest_to_me(sitting: Sitting) -> Challenge:
    table, me = sitting.table, sitting.me
    if found := await sitting.soon(lambda: next((c for c in table.challenges if c.for_me), None)):
        return found
    raise Refused(f"Nobody is challenging {me.name}.", "not_found")
