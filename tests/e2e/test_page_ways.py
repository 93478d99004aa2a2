"""Finding one's way on the page: nothing is lost unasked, and every press is answered."""
from browser import PHONE
from gateway import Gateway
from harness import wait_until
from wire import Client, pb

pytest_plugins = ["web_fixtures"]


def test_the_history_leads_to_a_replay_and_back_to_the_result(gateway, browser):
    browser.come_in(gateway.url, "Ada", PHONE)
    browser.create("reverse", list="2,1")
    browser.press("[data-move='2']")
    summary = browser.wait(".result li small")
    assert summary == "1 move, the fewest possible"
    browser.press(".match-bar button", "Leave")
    browser.press("header a", "History")
    browser.wait(".history li", f"You: {summary}")
    browser.press(".history a", "Replay")
    browser.wait("output", "/ 1")
    browser.press(".match-bar button", "Result")
    assert browser.wait(".result:not([hidden]) li small") == summary
    assert browser.texts(".player") == []


def test_the_logo_keeps_a_waiting_table_and_leave_asks_first(server, gateway, browser):
    bo = Client(server.port, "Bo")
    browser.come_in(gateway.url, "Ada")
    code = browser.create("rps")
    browser.press(".brand")
    browser.wait("a", "Go back to it")
    assert bo.ask("join", match=code).phase == pb.PLAYING
    browser.wait(".status", "Your move")

    browser.press(".brand")
    code = browser.create("pigtail")
    bo.ask("watch", match=code)
    browser.press(".match-bar button", "Leave")
    browser.wait("dialog", "cancel this match")
    browser.press("dialog button", "Leave")
    browser.wait(".game-cards")
    wait_until(lambda: not bo.ask("watch", match=code).seats[0].name, "her seat to be free")


def test_going_out_ends_the_match_at_once(start_server, start_gateway, browser):
    server = start_server("--limit", "grace_ms=3600000")
    bo = Client(server.port, "Bo")
    browser.come_in(f"{start_gateway(server=server).url}#join/{bo.create('rps').match}", "Ada")
    browser.wait(".status", "Your move")
    browser.press(".me")
    browser.press("dialog button", "Go out")
    assert [outcome.fault for outcome in bo.expect("result").outcomes] == ["", "resigned"]


def test_create_says_why_it_cannot_and_keeps_the_form(server, gateway, browser):
    browser.come_in(gateway.url, "Ada", PHONE)
    browser.press("button", "New tournament")
    browser.fill(length=0)
    browser.press("dialog button", "Create")
    browser.wait("dialog:has(details[open]) .bad", "Rounds: ")
    browser.press("dialog button", "Cancel")

    browser.press("[data-game=rps]")
    browser.fill(rounds=7)
    browser.run("window.realFetch = fetch; window.fetch = () => Promise.reject()")
    browser.press("dialog button", "Create")
    browser.wait("dialog .bad", "not answering")
    browser.wait(".trouble", "Trying again")
    browser.run("window.fetch = realFetch")
    browser.wait(".trouble:empty")
    browser.press("dialog button", "Create")
    browser.wait(".waiting .summary", "7 rounds")


def test_a_mistyped_code_stays_to_be_corrected(gateway, browser):
    browser.come_in(gateway.url, "Ada", PHONE)
    browser.join("abcdeq")
    browser.wait(".code-form .bad", "no match with the code 'ABCDEQ'")
    assert browser.run("return document.querySelector('[name=code]').value") == "ABCDEQ"


def test_a_removed_guest_cannot_walk_back_in(start_server, start_gateway, browser, monkeypatch):
    monkeypatch.setenv("PARLOR_HOST_KEY", "key")
    server = start_server()
    host = Client(server.port, "Host")
    host.ask("host_action", kind="PROVE", text="key")
    browser.come_in(start_gateway(server=server).url, "Ada", PHONE)
    host.ask("host_action", kind="REMOVE", text="Ada")
    browser.wait(".notice", "removed you")
    browser.press("button", "Come in")
    browser.wait(".door .bad", "removed you")
    browser.fill(name="Bo")
    browser.press("button", "Come in")
    browser.wait(".room .guests", "Bo")
    server.stop()
    browser.wait(".notice", "The evening is over")


def test_the_projector_comes_in_again_by_itself(start_gateway, browser):
    first = Gateway()
    browser.open(f"{first.url}#projector")
    browser.wait(".address")
    first.stop()
    code = start_gateway("--listen", first.address).enter("Ada").create("rps", 2)
    browser.wait(".invitation .code", code)
