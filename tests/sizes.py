"""Two sizes for the tests whose point is breadth.

Plain ``pytest`` runs a few of their cases. ``pytest --deep`` runs the rest, and each property test
with more examples. Every case runs in one of the two, and ``.ci/run`` runs both. The mark ``deep``
also keeps back the two tests that are slow to start another tool: mypy and a Dask cluster.
"""

import pytest


def deep(*values, id=None):
    """One case for ``parametrize``, which only ``--deep`` runs."""
    return pytest.param(*values, marks=pytest.mark.deep, id=id)


def seeds(quick, count):
    """``range(count)``, of which plain ``pytest`` runs the first ``quick``."""
    return [*range(quick), *map(deep, range(quick, count))]


def named(cases, *, quick):
    """The values of a dict under their keys, of which plain ``pytest`` runs those in ``quick``."""
    assert set(quick) <= set(cases)
    return [
        (pytest.param if name in quick else deep)(case, id=name) for name, case in cases.items()
    ]
