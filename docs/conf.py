"""Sphinx settings for the manual."""

import sys
from pathlib import Path

import cardrules

sys.path.insert(0, str(Path(__file__).parent / "_ext"))

project = "cardrules"
release = cardrules.__version__
author = "The cardrules maintainers"
copyright = f"2026, {author}"

extensions = ["myst_parser", "sphinx_copybutton", "game_tables", "public_api", "playground"]
exclude_patterns = ["_build"]
myst_heading_anchors = 3
myst_enable_extensions = ["colon_fence"]

playground_pages = [
    "index",
    "start",
    "president",
    "president-house",
    "king",
    "guides/house-rule",
    "guides/house-rule-king",
]

maximum_signature_line_length = 100
toc_object_entries_show_parents = "hide"
add_module_names = False

html_theme = "furo"
html_title = f"cardrules {release}"
html_static_path = ["_static"]
html_css_files = ["manual.css"]
html_js_files = ["tables.js"]
html_search_scorer = str(Path(__file__).parent / "_ext/search_scorer.js")
html_theme_options = {
    "light_css_variables": {"color-brand-primary": "#17694a", "color-brand-content": "#17694a"},
    "dark_css_variables": {"color-brand-primary": "#6fd3a7", "color-brand-content": "#6fd3a7"},
}
copybutton_prompt_text = r">>> |\.\.\. |\$ "
copybutton_prompt_is_regexp = True
