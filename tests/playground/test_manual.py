"""The built manual, as a reader searches it and as a phone shows it."""

from urllib.parse import urlencode

SEARCHES = {
    "Save and resume a match": "guides/saving",
    "load a saved game": "guides/saving",
    "how to install": "start",
    "undo a move": "start",
    "daifugo": "president-house",
    "two decks": "president-house",
    "Turkish King": "king",
    "time limit": "president",
    "keep score": "guides/score-sheet",
    "write a bot": "guides/bots",
    "reinforcement learning": "guides/frameworks",
    "random seed": "reference/dealing",
    "typescript": "reference/json",
    "command line": "reference/cli",
}
CUT_OFF = """() => [...document.querySelectorAll(".table-wrapper")]
    .filter((wrapper) => wrapper.scrollWidth > wrapper.clientWidth)
    .map((wrapper) => wrapper.innerText.slice(0, 80))"""


def test_a_search_has_the_page_that_explains_it_among_its_first_three_results(read, site):
    page = read("search.html")
    for query, name in SEARCHES.items():
        page.goto(f"{site}search.html?{urlencode({'q': query})}")
        page.locator(".search-summary", has_text="Search finished").wait_for()
        links = page.locator("ul.search > li > a").all()[:3]
        found = [link.get_attribute("href").partition(".html")[0] for link in links]
        assert name in found, query


def test_no_table_is_cut_off_on_a_phone(read, manual, site):
    page = read("search.html", viewport={"width": 320, "height": 600})
    paths = [path for path in manual.rglob("*.html") if b"table-wrapper" in path.read_bytes()]
    assert paths
    for path in paths:
        page.goto(site + path.relative_to(manual).as_posix())
        assert page.evaluate(CUT_OFF) == [], path.name
