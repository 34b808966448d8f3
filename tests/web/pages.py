"""What a person does on the web table's page."""

from playwright.sync_api import expect

CORNER = {"x": 8, "y": 20}
MY_MOVE = "#near.acting, #board[data-phase=over]"


def create(page, game, name="Ana", preset=None, **options):
    page.click(f"#games label:has([value={game}])")
    page.fill("#create [name=player]", name)
    if preset:
        page.select_option("#create [name=preset]", label=preset)
    page.click("#create .primary")
    expect(page.locator("#start")).to_be_visible()
    for option, value in options.items():
        set_option(page, option, value)
        expect(page.locator(f"#rule-{option}")).to_have_class("rule changed")
    return page.input_value("#link")


def set_option(page, name, value):
    control = page.locator(f"#rules [name='{name}']")
    if isinstance(value, bool):
        control.click()
    elif control.evaluate("control => control.tagName") == "SELECT":
        control.select_option(label=str(value))
    else:
        control.fill(str(value))
        control.press("Enter")


def sit(page, name):
    page.fill("#sit input", name)
    page.click("#sit button")
    expect(page.locator("#sit")).to_be_hidden()
    return page


def deal(host, *guests):
    host.click("#start")
    for page in (host, *guests):
        expect(page.locator("#table")).to_be_visible()


CHANGE_TABLES = """async ([link, token]) => {
    localStorage[`token:${link.split("/").at(-1)}`] = token;
    const table = document.querySelector("#table");
    const language = localStorage.language ?? "en";
    if (!table || document.documentElement.lang !== language || !link.startsWith(origin)) return;
    const { listeners } = await import("/static/main.js");
    const { connect } = await import("/static/socket.js");
    document.querySelector("#menu").close();
    history.replaceState(null, "", link);
    const show = (resolve) => (frame) => resolve(listeners.table(frame) ?? true);
    return new Promise((resolve) => connect({ ...listeners, table: show(resolve) }));
}"""


def return_to(page, server, table, token=""):
    """Open a table, with no token as a stranger. A page that is loaded already only reconnects."""
    link = f"{server.url}/t/{table}"
    if not page.evaluate(CHANGE_TABLES, [link, token]):
        page.goto(link)
        expect(page.locator("#bar")).to_have_css("display", "flex")
        page.wait_for_selector("#table:visible, #lobby:visible")
    return page


def cards(page, which="button"):
    return page.locator(f"#hand {which}").evaluate_all("cards => cards.map(card => card.value)")


def raised(page):
    return cards(page, "[aria-pressed=true]")


def click(page, *names):
    for name in names:
        page.click(f"#hand [value='{name}']", position=CORNER)


def pick(page, which=".playable"):
    card = cards(page, which)[0]
    click(page, card)
    return card


def press(page, button, which=0):
    before = page.get_attribute("#table", "data-actions")
    page.locator(f"#controls [name={button}]").nth(which).click()
    page.wait_for_selector(f"#table:not([data-actions='{before}'])")


def next_phase(page):
    page.wait_for_selector(MY_MOVE)
    return page.get_attribute("#table", "data-phase")


PLAY_TO_THE_END = """async (board) => {
    const find = (selector) => board.querySelector(selector);
    const until = async (holds) => {
        for (let tries = 0; !holds(); tries++) {
            if (tries > 3000) throw new Error(`The table is stuck: ${find("#prompt").textContent}`);
            await new Promise((resolve) => setTimeout(resolve, 10));
        }
    };
    while (true) {
        await until(() => find("#near.acting") || board.dataset.phase === "over");
        const { phase, actions } = board.dataset;
        if (phase === "over") return;
        const card = find("#hand .playable");
        card?.click();
        find(phase === "play" && !card ? "[name=pass]" : "#controls > button:last-child").click();
        find("#controls .answer")?.click();
        await until(() => board.dataset.actions !== actions);
    }
}"""


def play_to_the_end(page):
    """Click the first playable card and then the last button, until the match is over."""
    page.locator("#board").evaluate(PLAY_TO_THE_END)


CUT_OFF = """(board, sizes) => sizes.flatMap(([width, height]) => {
    const table = document.querySelector("#table");
    Object.assign(table.style, { width: `${width}px`, height: `${height}px` });
    const all = (selector, root = board) => [...root.querySelectorAll(selector)];
    const box = (part) => part.getBoundingClientRect();
    const isOutside = ({ left, top, right, bottom }) =>
        left < 0 || top < 0 || right > width + 0.5 || bottom > height + 0.5;
    const overflows = (part) =>
        part.scrollWidth > part.clientWidth + 1 || part.scrollHeight > part.clientHeight + 2;
    const parts = all("#bar button, .seat, .seat em, #hand button, #prompt, #controls > *");
    parts.push(...all("#standings li"));
    const faults = [
        ...[...parts, ...all("#table button", document)].filter((part) => isOutside(box(part))),
        ...all(".seat small, #prompt, #standings, #felt").filter(overflows),
        ...all("#contract").filter((part) => box(part).right > box(all("#show-side")[0]).left),
    ].map((part) => `${width}: ${part.tagName} ${part.id} ${part.textContent.slice(0, 30)}`);
    table.removeAttribute("style");
    return faults;
})"""


def cut_off(page, *sizes):
    """The parts that are off a board of these sizes, covered, or too small for what they hold."""
    return page.locator("#board").evaluate(CUT_OFF, [list(size) for size in sizes])
