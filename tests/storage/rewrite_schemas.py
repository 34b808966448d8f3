"""Writes the schemas that ship in the package: ``python -m tests.storage.rewrite_schemas``."""

import json
from pathlib import Path

import cardrules

if __name__ == "__main__":
    for game in (cardrules.president, cardrules.king):
        path = Path(cardrules.__file__).with_name("schemas") / f"{game.name}.schema.json"
        path.write_text(json.dumps(cardrules.json_schema(game), indent=2) + "\n", encoding="utf-8")
