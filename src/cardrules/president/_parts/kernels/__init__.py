"""President in compiled code. ``fast._kernels`` says what each of these three modules holds."""

from cardrules.president._parts.kernels import deal, match, rollouts

__all__ = ["deal", "match", "rollouts"]
