"""A place at a table: the SDK's main class. Each of its bases has one job."""

from rolloff.table.asking import Asking
from rolloff.table.cast import Cast
from rolloff.table.running import Running


class Table(Asking, Cast, Running):
    """Made by `rolloff.join`. It witnesses, verifies and reconnects by itself."""
