import os

from hypothesis import HealthCheck, Phase, settings

_SHARED = {"deadline": None, "database": None, "suppress_health_check": [HealthCheck.too_slow]}
# Shrinking a failing match takes minutes, so only the thorough profile does it.
_SEEDED = {"derandomize": True, "phases": [Phase.explicit, Phase.generate], **_SHARED}
settings.register_profile("quick", max_examples=12, **_SEEDED)
settings.register_profile("deep", max_examples=50, **_SEEDED)
settings.register_profile(
    "thorough", derandomize=False, max_examples=1000, phases=list(Phase), **_SHARED
)


def pytest_configure(config):
    size = "deep" if config.getoption("deep") else "quick"
    settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", size))


def pytest_itemcollected(item):
    """Hypothesis marks only the tests that it decorates, and not those that use it inside."""
    code = getattr(getattr(item, "function", None), "__code__", None)
    if code and "given" in code.co_names:
        item.add_marker("hypothesis")
