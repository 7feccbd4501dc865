import pytest

from tests.cheating.cheat import cheating


@pytest.fixture
async def cheat(redis_url, monkeypatch):
    async with cheating(redis_url, monkeypatch) as cheat:
        yield cheat
