"""What the tests of the records share."""

import pytest


@pytest.fixture
def deal(headless):
    return lambda *flags, **options: headless("--seed", 42, *flags, **options).press(" ")
