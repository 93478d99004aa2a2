"""A match fits a phone either way up, and a wall."""
from browser import PHONE, PROJECTOR, SIDEWAYS
from harness import wait_until
from wire import Client

pytest_plugins = ["web_fixtures"]
LONG_NAME = "Bartholomew Featherstonehaugh"
BAR = (".match-bar h2", ".match-bar .code", ".status")
# Names each such element that is cut off, out of the window or under another.
OUT_OF_SIGHT = """return arguments[0].flatMap(selector => {
    const nodes = [...document.querySelectorAll(selector)];
    return nodes.length === 0 ? [`no ${selector}`] : nodes.filter(node => {
        const {left, right, top, bottom, width} = node.getBoundingClientRect();
        const x = (left + right) / 2, y = (top + bottom) / 2;
        const edges = [[x, top + 3], [x, bottom - 3], [left + 3, y], [right - 3, y]];
        return !width || node.scrollWidth > node.clientWidth + 1 && node.clientWidth ||
            !edges.every(point => node.contains(document.elementFromPoint(...point)));
    }).map(node => `${selector}: ${node.textContent}`);
})"""


def assert_in_sight(browser, *selectors):
    for size in (SIDEWAYS, PROJECTOR, PHONE):
        browser.resize(size)
        browser.run("return new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        assert browser.run(OUT_OF_SIGHT, BAR + selectors) == [], size
        assert not browser.overflows_sideways()


def sit_down(server, gateway, browser, game, settings=None):
    rival = Client(server.port, LONG_NAME, any_settings=True)
    code = rival.create(game, ["open", "mine"], settings, seed="1").match
    browser.come_in(gateway.url, "Ada", PHONE)
    browser.set_linger(0)
    browser.join(code)
    return rival, code


def assert_result_leaves_in_sight(browser, *selectors):
    wait_until(lambda: browser.run("return document.querySelector('.result h2') &&"
                                   "!document.querySelector('.result').inert"), "the result")
    assert_in_sight(browser, ".result h2", ".result button", *selectors)


def test_rps_and_a_result_that_is_dismissed_and_called_back(server, gateway, browser):
    rival, code = sit_down(server, gateway, browser, "rps")
    rival.move(rival.due(), "rock")
    browser.press("[data-move=paper]")
    browser.wait(".caption", "1 of")
    browser.press("[data-move=rock]")
    browser.wait(".status", LONG_NAME)
    assert_in_sight(browser, "[data-move]", ".round", ".hand", ".points")

    rival.send("forfeit", match=code, seat=1)
    assert_result_leaves_in_sight(browser, ".round", ".hand", ".points")
    assert len(browser.texts(".round")) == 1
    assert browser.texts(".result li small")[1] == "0 points to 1 in 1 round; resigned"
    browser.press("[aria-label='Hide the result']")
    browser.press(".match-bar button", "Result")
    assert browser.wait(".result:not([hidden]) h2") == "You win"


def test_pigtail(server, gateway, browser):
    rival, code = sit_down(server, gateway, browser, "pigtail")
    for deck in range(52, 42, -2):
        browser.wait(".heap", f"Deck: {deck}")
        browser.press("[data-move=draw]")
        rival.move(rival.due(), "draw")
    browser.wait(".heap", "Deck: 42")
    board = (".holder", ".slot:last-child .card", ".suits-left > *", ".verdict p")
    assert_in_sight(browser, "[data-move=draw]", *board)
    assert "Left in the deck" in browser.wait(".suits-left")
    rival.send("forfeit", match=code, seat=1)
    assert_result_leaves_in_sight(browser, *board)


def test_sheep(server, gateway, browser):
    rival, code = sit_down(server, gateway, browser, "sheep", {"tick_ms": 0, "ticks": 1})
    browser.wait(".clock", "Tick 0")
    assert_in_sight(browser, ".field canvas", ".clock", ".pad button")
    rival.move(rival.due(), "stay")
    browser.press("[data-move=stay]")
    assert_result_leaves_in_sight(browser, ".field canvas", ".clock")


def test_reverse(server, gateway, browser):
    rival, code = sit_down(server, gateway, browser, "reverse", {"list": "2,1,3"})
    browser.wait(".bar")
    assert_in_sight(browser, ".bar i", ".caption", ".score")
    rival.move(rival.due(), "2")
    browser.press("[data-move='2']")
    assert_result_leaves_in_sight(browser, ".bar i", ".caption", ".score")


def test_a_phone_has_a_sign_for_chat(server, gateway, browser):
    rival, code = sit_down(server, gateway, browser, "rps")
    browser.wait("[data-move]")
    for text in ("hello", "anybody?"):
        rival.send("chat", match=code, text=text)
    browser.wait(".unread", "2")
    browser.press(".match-bar button", "Chat")
    browser.run("document.querySelector('.chat-log').style.scrollbarWidth = 'none'")
    assert_in_sight(browser, ".chat-log p:last-child", "[name=chat]", "[data-move]")
    assert browser.texts(".unread") == [""]

    browser.press(".home")
    browser.wait(".lobby:has([data-match]):has(.sheet > a) .room .guests", "Ada")
    rival.send("chat", text="in the lobby")
    browser.press(".chat-sign", "in the lobby")
    browser.wait(".chat-sign[hidden]")
    assert browser.run(OUT_OF_SIGHT, [".chat-log p"]) == []
