"""Package metadata that depends on the repository's address, which ``pyproject.toml`` holds.

PyPI cannot follow the README's relative links, so they are made absolute from that address.
"""

import re
from pathlib import Path
from typing import Any

from hatchling.metadata.plugin.interface import MetadataHookInterface

_RELATIVE_LINK = re.compile(r"(!?)\[([^\]]*)\]\((?!\w+:|#)([^)]+)\)")


def for_pypi(readme: str, repository: str, tag: str) -> str:
    """With no address, links become plain text and pictures are left out, so that none is dead."""

    def absolute(link: re.Match[str]) -> str:
        picture, text, path = link.groups()
        if not repository:
            return "" if picture else text
        return f"{picture}[{text}]({repository}/{'raw' if picture else 'blob'}/{tag}/{path})"

    return _RELATIVE_LINK.sub(absolute, readme)


class RepositoryHook(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        root, repository = Path(self.root), self.config["repository"].rstrip("/")
        readme = (root / "README.md").read_text(encoding="utf-8")
        text = for_pypi(readme, repository, f"v{metadata['version']}")
        metadata["readme"] = {"content-type": "text/markdown", "text": text}
        urls = {
            "Repository": repository,
            "Documentation": f"{repository}/tree/main/docs",
            "Changelog": f"{repository}/blob/main/CHANGELOG.md",
            "Issues": f"{repository}/issues",
        }
        metadata["urls"] = urls if repository else {}
