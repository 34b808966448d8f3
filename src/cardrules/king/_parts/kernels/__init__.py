"""King in compiled code. ``fast._kernels`` says what each of these three modules holds."""

from cardrules.king._parts.kernels import deal, match, rollouts

__all__ = ["deal", "match", "rollouts"]
