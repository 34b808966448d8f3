"""What a person does on the web table's page."""

from playwright.sync_api import expect

CORNER = {"x": 8, "y": 20}
MY_MOVE = "#near.acting, #board[data-phase=over]"


def remember(page, items):
    page.evaluate("(items) => void Object.assign(localStorage, items)", items)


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


def return_to(page, server, table, name):
    """Open a table that ``Server.lay`` stored, as one of its people."""
    remember(page, {f"token:{table}": name})
    page.goto(f"{server.url}/t/{table}")
    expect(page.locator("#bar")).to_have_css("display", "flex")
    expect(page.locator("#table")).to_be_visible()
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
        await new Promise((resolve) => setTimeout(resolve, 50));
    }
}"""


def play_to_the_end(page):
    """Click the first playable card and then the last button, no faster than the server allows."""
    page.locator("#board").evaluate(PLAY_TO_THE_END)


CUT_OFF = """board => {
    const all = (selector, root = board) => [...root.querySelectorAll(selector)];
    const box = (part) => part.getBoundingClientRect();
    const isOutside = ({ left, top, right, bottom }) =>
        left < 0 || top < 0 || right > innerWidth + 0.5 || bottom > innerHeight + 0.5;
    const overflows = (part) =>
        part.scrollWidth > part.clientWidth + 1 || part.scrollHeight > part.clientHeight + 2;
    const parts = all("#bar button, .seat, .seat em, #hand button, #controls > *, #standings li");
    return [
        ...[...parts, ...all("#table button", document)].filter((part) => isOutside(box(part))),
        ...all(".seat small, #standings, #felt").filter(overflows),
        ...all("#contract").filter((part) => box(part).right > box(all("#show-side")[0]).left),
    ].map((part) => `${part.tagName} ${part.id} ${part.textContent.slice(0, 30)}`);
}"""


def cut_off(page):
    """The parts of the board that are off the screen, covered, or too small for what they hold."""
    return page.locator("#board").evaluate(CUT_OFF)
