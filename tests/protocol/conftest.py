import pytest

from tests.protocol import epic as telling
from tests.protocol.story import table


@pytest.fixture
def story():
    return table()


@pytest.fixture
def epic():
    return telling.epic()
