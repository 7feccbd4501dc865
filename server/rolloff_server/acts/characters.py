"""Characters: their sheets, and the GM's corrections to their damage."""

import secrets
from collections.abc import Callable

from msgspec.structs import replace

from rolloff_protocol import actions, codec, entries
from rolloff_protocol.entries import Move, Sheet
from rolloff_protocol.errors import BadInput, Refused
from rolloff_protocol.moves import move_text
from rolloff_protocol.stakes import Side
from rolloff_protocol.state import CharacterState
from rolloff_protocol.text import folded, tidy
from rolloff_server.acts.actor import Actor
from rolloff_server.acts.checks import check_data, known, seated
from rolloff_server.batch import Batch
from rolloff_server.sizes import check_dice

MAX_DAMAGE = 1_000_000_000


def sheet_of(batch: Batch, character: CharacterState) -> Sheet:
    return character.sheet or batch.unseal(character.seal, Sheet)


def save(batch: Batch, actor: Actor, action: actions.SaveCharacters) -> None:
    # Only a seat's own names count, so that a refusal cannot give away a hidden one.
    names = {
        one.id: (one.seat, folded(sheet_of(batch, one).name)) for one in batch.state.characters
    }
    for saved in action.characters:
        state = batch.state
        old = _own(batch, actor, saved.id) if saved.id else None
        id = saved.id or state.last_character + 1
        seat = saved.seat or (old.seat if old else actor.seat.id)
        if not actor.speaks_for(seat):
            raise Refused("Only the GM can hand a character to another seat.")
        if saved.hidden and not seated(state, seat).gm:
            raise Refused("Only a GM's characters can be hidden.")
        if not old and len(state.characters) >= batch.settings.characters:
            raise Refused("This room has too many characters. Remove some first.", "limit")
        sheet = _clean(batch, saved.sheet)
        names.pop(id, None)
        if (seat, folded(sheet.name)) in names.values():
            raise Refused(f"That seat already has a character called {sheet.name}.", "name_taken")
        names[id] = (seat, folded(sheet.name))
        if old:
            sheet = replace(sheet, damage=sheet_of(batch, old).damage)
        if not old or seat != old.seat:
            seated(state, seat)
            _end_its_challenges(batch, actor, id)
        _log(batch, actor, entries.Character(id, seat, sheet), saved.hidden)


def remove(batch: Batch, actor: Actor, action: actions.RemoveCharacter) -> None:
    old = _own(batch, actor, action.id)
    _end_its_challenges(batch, actor, old.id)
    batch.add(entries.Character(old.id, old.seat, by=actor.seat.id))


def correct(batch: Batch, actor: Actor, action: actions.Correct) -> None:
    old = known(batch.state, actor, action.character)
    sheet = sheet_of(batch, old)
    sheet = _clean(batch, replace(sheet, damage=sheet.damage + action.change))
    _log(batch, actor, entries.Character(old.id, old.seat, sheet), bool(old.seal))


def end_challenges(batch: Batch, actor: Actor, gone: Callable[[Side], bool]) -> None:
    for challenge in batch.state.challenges:
        if any(map(gone, challenge.stakes.sides)):
            batch.add(entries.Close(challenge.seq, "withdrawn", actor.seat.id))


def _end_its_challenges(batch: Batch, actor: Actor, id: int) -> None:
    end_challenges(batch, actor, lambda side: side.character == id)


def _own(batch: Batch, actor: Actor, id: int) -> CharacterState:
    character = known(batch.state, actor, id)
    if not actor.speaks_for(character.seat):
        raise Refused("That character is not yours.")
    return character


def _log(batch: Batch, actor: Actor, body: entries.Character, hidden: bool) -> None:
    body = replace(body, by=actor.seat.id)
    if hidden:
        part = batch.seal(secrets.token_bytes(16), body.sheet)
        batch.add(replace(body, sheet=None, seal=part.seal), [part])
    else:
        batch.add(body)


def _clean(batch: Batch, sheet: Sheet) -> Sheet:
    if abs(sheet.damage) > MAX_DAMAGE:
        raise BadInput(f"Damage goes up to {MAX_DAMAGE:,}.")
    check_data([move.terms for move in sheet.moves])
    if len(codec.pack(sheet)) > batch.settings.sheet_bytes:
        raise BadInput("That character has too many moves.", "too_long")
    for move in sheet.moves:
        check_dice(move.terms, batch.settings.dice_per_roll)
    longest = batch.settings.name_length
    name, defence = (tidy(text, longest, "A name") for text in (sheet.name, sheet.defence))
    moves = tuple(
        Move(tidy(move.name, longest, "A move's name"), move.terms) for move in sheet.moves
    )
    by_name = {folded(move.name): move.name for move in moves}
    if not name or "" in by_name:
        raise BadInput("A character needs a name, and so does each of its moves.")
    if len(by_name) < len(moves):
        raise BadInput(f"Two of {name}'s moves have the same name.")
    if not all(move_text(move.terms) for move in moves):
        raise BadInput(f"One of {name}'s moves cannot be rolled.")
    if defence and folded(defence) not in by_name:
        raise BadInput(f"{name} has no move called {defence} to defend with.")
    return Sheet(name, moves, by_name.get(folded(defence), ""), sheet.damage)
