"""A key does what the player means by it."""
from selenium.webdriver import Keys

from wire import Client

pytest_plugins = ["web_fixtures"]


def test_space_plays_a_focused_card_and_ones_own_card_stays_in_sight(server, gateway, browser):
    bo = Client(server.port, "Bo")
    code = bo.create("pigtail", ["open", "mine"], seed="1").match
    browser.come_in(gateway.url, "Ada")
    browser.set_linger(0)
    browser.join(code)
    cards, deck = [], 52
    while not cards:
        browser.wait(".pigtail:has(.back:enabled) .heap", f"Deck: {deck}")
        browser.keys(" ")
        state = bo.due()
        bo.move(state, "draw")
        cards, deck = state.view.pigtail.their_cards, deck - 2
    browser.wait(".heap", f"Deck: {deck}")
    browser.set_linger(1000000)
    card = browser.run("const card = document.querySelector('.holder button');"
                       "card.focus(); return card.dataset.move")
    browser.keys(" ")
    state = bo.due()
    assert (state.view.pigtail.last.card, state.view.pigtail.last.drawn) == (card, False)

    bo.move(state, "draw")
    bo.send("chat", match=code, text="after my move")
    browser.wait(".chat-log", "after my move")
    browser.wait(".verdict p:last-child", "You played")


def test_reverse_after_the_rules_and_giving_up_with_0(gateway, browser):
    browser.come_in(gateway.url, "Ada")
    browser.create("reverse", list="3,4,1,2")
    browser.wait(".score", "0 of 40 moves")
    browser.press("button", "Rules")
    browser.wait("dialog[open] button", "Close")
    browser.keys(Keys.ENTER)
    browser.wait("body:not(:has(dialog))")
    assert browser.run("return document.activeElement.tagName") == "BODY"
    browser.keys(Keys.RIGHT * 2 + Keys.ENTER)
    browser.wait(".bars", "4312")
    assert browser.texts("dialog") == []
    browser.keys("0")
    browser.press("dialog button", "Give up")
    assert browser.wait(".result li small") == "unsorted after 1 move; resigned"
    assert browser.texts(".result .place") == []


def test_a_held_key_plays_one_round(server, gateway, browser):
    bo = Client(server.port, "Bo")
    browser.come_in(f"{gateway.url}#join/{bo.create('rps').match}", "Ada")
    bo.move(bo.due(), "rock")
    browser.wait(".caption", "0 of")
    browser.keys("r")
    bo.move(bo.due(), "rock")
    browser.wait(".caption", "1 of")
    browser.run("document.body.dispatchEvent("
                "new KeyboardEvent('keydown', {key: 'r', repeat: true, bubbles: true}))")
    browser.keys("p")
    assert bo.due().view.rps.last.theirs == "paper"
