"""Changes one value inside msgpack, since changed bytes seldom get past the decoder."""

import random

import msgpack

# An input begins with this many bytes that choose its setting.
PREFIX = 2
_ODD = [None, True, False, 0, 1, 2, -1, 255, 1000, 2**31, 2**53 - 1, 2**53, 1 - 2**53, 2**64 - 1]
_ODD += [0.5, "", "\ufeffa", "\x1b[2J", "x" * 300, b"", bytes(16), bytes(32), [], {}]
_seen = []


def mutate(data, seed, mutate_bytes):
    """None where the bytes are better changed as they are."""
    chance = random.Random(seed)
    try:
        root = [msgpack.unpackb(data[PREFIX:])]
    except ValueError:
        return None
    if chance.random() < 0.2:
        return None
    holder, key = chance.choice(list(_places(root)))
    value = holder[key]
    if isinstance(key, str) and len(_seen) < 5000:
        _seen.append((key, value))
    match chance.randrange(6):
        case 0 if holder is not root:
            del holder[key]
        case 1 if isinstance(holder, list):
            holder.append(value)
        case 1 | 2 if isinstance(holder, dict) and _seen:
            name, other = chance.choice(_seen)
            holder[name] = msgpack.unpackb(msgpack.packb(other))
        case 3 | 4 if type(value) is int:
            holder[key] = chance.randrange(-2, 80)
        case 3 | 4 if isinstance(value, str | bytes) and value:
            raw = value.encode() if isinstance(value, str) else value
            raw = mutate_bytes(raw, len(raw) + 16)
            holder[key] = raw.decode(errors="ignore") if isinstance(value, str) else raw
        case _:
            holder[key] = msgpack.unpackb(msgpack.packb(chance.choice(_ODD)))
    return data[:PREFIX] + msgpack.packb(root[0])


def _places(holder, depth=80):
    for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
        yield holder, key
        if depth and isinstance(value, dict | list):
            yield from _places(value, depth - 1)
