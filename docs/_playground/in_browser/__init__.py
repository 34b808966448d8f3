"""The playground's Python, which runs in the reader's browser. ``calls.answer`` is the way in."""
