"""Reviews of a student's games in the league."""
from browser import PHONE
from league import brain
from league_browser import join, try_code, write_code

pytest_plugins = ["league_fixtures", "web_fixtures"]
UP = brain("return 'opp'")
TOLD = "From tick 1 to 8 you walked against a stone or the edge"


def test_a_game_is_reviewed_only_for_the_one_who_was_shown_it(league):
    ada, bo = league.join("Ada"), league.join("Bo")
    first = ada.try_out(UP)["review"]
    assert ada.call(first)["moments"][0]["text"].startswith(TOLD)
    assert bo.refusal(first).startswith("404")
    ada.hand_in(UP)
    league.settled("Ada")
    kept = f"game?id={ada.call('version?number=1')['kept_games'][0]['id']}"
    teachers = league.teacher.call(f"{kept}&student={ada.id}")["review"]
    assert league.teacher.call(teachers)["moments"] == ada.call(first)["moments"]
    later = [ada.call(kept)["review"] for _ in range(8)]
    assert ada.call(later[0])["moments"] and "try this game again" in ada.refusal(first)


def test_a_try_has_a_review_on_the_page(league, browser):
    join(browser, league, "Ada", PHONE)
    write_code(browser, UP)
    try_code(browser)
    browser.press("button", "Review")
    browser.wait(".review .moment", TOLD)
    assert not browser.overflows_sideways()
