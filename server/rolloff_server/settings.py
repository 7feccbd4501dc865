"""Each limit and wait, with its default. Going past a limit gets a typed refusal."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    host_key: str
    frame_bytes: int = 256 << 10
    backlog_bytes: int = 4 << 20
    requests_in_flight: int = 64
    seats: int = 64
    devices: int = 16
    characters: int = 300
    sheet_bytes: int = 8 << 10
    open_contests: int = 200
    open_asks: int = 8
    login_seconds: float = 10
    keepalive_seconds: float = 20
    call_seconds: float = 1
    reveal_seconds: float = 10
    viewers_drawn: int = 3
    viewer_call_seconds: float = 0.4
    viewer_reveal_seconds: float = 2
    bench_seconds: float = 600
    heartbeat_seconds: float = 5

    def __repr__(self) -> str:
        return "Settings(…)"
