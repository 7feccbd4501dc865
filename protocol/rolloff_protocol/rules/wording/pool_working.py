"""How a pool's hits came about, so that nobody has to add anything up."""

from collections.abc import Sequence

from rolloff_protocol.rules.basic import Pool, hits
from rolloff_protocol.rules.elimination import Pair, clash
from rolloff_protocol.rules.wording.terms import counted


def pool_lines(pool: Pool) -> list[str]:
    return [_faces(pool), _sum(pool.faces(), pool.flat, "hit")]


def elimination_lines(pairing: str, pools: Sequence[Pool], names: Sequence[str]) -> list[str]:
    pairs, left = clash(pairing, pools[0], pools[1])
    lines = [f"{name}: {_faces(pool)}" for name, pool in zip(names, pools, strict=False)]
    lines += [_pair(pair, names) for pair in pairs]
    for side, pool in enumerate(pools):
        won = sum(pair.winner == side for pair in pairs)
        total = counted(won + hits(sum(left[side]) + pool.flat), "hit")
        rest = _sum(left[side], pool.flat, "bonus hit")
        rest = f"left over {rest}" if left[side] or pool.flat else "nothing left over"
        lines.append(f"{names[side]}: {counted(won, 'pair')} won; {rest}; {total} in all")
    return lines


def _faces(pool: Pool) -> str:
    groups = [
        f"d{size}: {_listed(faces)}"
        + (f" (exploding adds {_listed(pool.added[size])})" if pool.added[size] else "")
        for size, faces in pool.own.items()
    ]
    return "; ".join(groups) or "no dice"


def _listed(faces: list[int]) -> str:
    return ", ".join(map(str, faces))


def _sum(faces: list[int], flat: int, noun: str) -> str:
    total = sum(faces) + flat
    text = " + ".join(map(str, faces)) or "0"
    if flat:
        text += f" {'+' if flat > 0 else '-'} {abs(flat)}"
    if text != str(total):
        text += f" = {total}"
    return f"{text}, which makes {counted(hits(total), noun)}"


def _pair(pair: Pair, names: Sequence[str]) -> str:
    attack, defence = f"{names[0]}'s {pair.attack}", f"{names[1]}'s {pair.defence}"
    if pair.winner:
        return f"d{pair.size}: {defence} eliminates {attack}"
    return f"d{pair.size}: {attack} beats {defence}"
