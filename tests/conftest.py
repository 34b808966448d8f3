import os

from hypothesis import HealthCheck, Phase, settings

_SHARED = {"deadline": None, "database": None, "suppress_health_check": [HealthCheck.too_slow]}
# Shrinking a failing match takes minutes, so only the thorough profile does it.
_QUICK = {"derandomize": True, "max_examples": 50, "phases": [Phase.explicit, Phase.generate]}
settings.register_profile("quick", **_QUICK, **_SHARED)
settings.register_profile(
    "thorough", derandomize=False, max_examples=1000, phases=list(Phase), **_SHARED
)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))
