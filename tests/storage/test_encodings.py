"""Bytes read as the text that was saved, however short it is."""

import pytest

from cardrules import from_json, to_json
from tests.storage.tally import TALLY

WESTERN = ["€", "é", "Não¿", "à¿ÀS", "…€à", "ÉÀS", "ß\xa0àéªééç", "“vez”"]
OTHERS = ["♠", "♠à", "❤️", "😀", "Привет", "大富豪" * 200]
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
def test_a_short_text_is_never_misread(encoding):
    template = to_json(TALLY.Config(title="TITLE"))
    for title in WESTERN + (OTHERS if encoding in UNICODE else []):
        for padding in ("", " "):  # An even count of bytes may also be UTF-16.
            saved = (template.replace("TITLE", title) + padding).encode(encoding)
            assert from_json(saved, games=[TALLY]).title == title
