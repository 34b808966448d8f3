"""Compiled playouts and batches, from the engine's own rules. Needs the extra ``fast``.

Each game and feature compiles at its first use, in a few seconds, and is then cached on disk.
"""

from cardrules._core.errors import needs_extra

with needs_extra("fast"):
    from cardrules.fast._batch import Batch, Endings
    from cardrules.fast._batch_kernels import Step
    from cardrules.fast._playouts import playouts

__all__ = ["Batch", "Endings", "Step", "playouts"]
