"""Several tabs and several guests in one browser."""
from harness import wait_until
from wire import Client

pytest_plugins = ["web_fixtures"]


def close_tab(browser, gateway):
    token = browser.token()
    browser.close_tab()
    wait_until(lambda: not gateway.call(f"/api/visitor?visitor={token}")["streaming"])


def test_two_guests_in_one_browser_keep_their_own_seats(gateway, browser):
    browser.come_in(gateway.url, "Ada")
    link = f"{gateway.url}#join/{browser.create('rps', rounds=1)}"

    browser.new_tab(link)
    browser.press("button", "Go on as Ada")
    browser.wait(".people li", "Adayou")
    browser.new_tab(link)
    browser.fill(name="Bo")
    browser.press("button", "Come in")
    browser.wait(".caption", "0 of 1")
    close_tab(browser, gateway)
    browser.new_tab(link)
    assert browser.wait(".me") == "Bo"
    browser.press("[data-move=rock]")

    browser.driver.switch_to.window(browser.first_tab)
    browser.wait(".notice", "moved to another window")
    browser.fill(name="ada")
    browser.press("button", "Come in")
    browser.press("[data-move=paper]")
    browser.wait(".result h2", "You win")


def test_a_sixth_tab_pauses_the_oldest_and_blocks_none(server, gateway, browser):
    bo = Client(server.port, "Bo")
    code = bo.create("rps").match
    browser.come_in(f"{gateway.url}#join/{code}", "Ada")
    browser.run("new MutationObserver(() => window.said ||= document.querySelector('.trouble')"
                ".textContent).observe(document.body, {childList: true, subtree: true})")
    for _ in range(5):
        browser.new_tab(f"{gateway.url}#watch/{code}")
        browser.wait(".status", "You are watching")
    browser.driver.switch_to.window(browser.first_tab)
    assert "This tab is paused" in browser.run("return window.said")
    browser.press(".caption")
    browser.wait(".trouble:empty")
    bo.move(bo.due(), "rock")
    browser.press("[data-move=paper]")
    browser.wait(".verdict", "You win the round")
