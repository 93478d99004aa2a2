"""Whole games of each kind on the full screen."""
import re

from programs import python_bot

BRAILLE = "[\u2801-\u28ff]"


def play(terminal, *arguments):
    return terminal("--name", "ada", "play", *arguments)


def test_rps_by_keys_and_clicks_then_a_rematch(terminal):
    screen = play(terminal, "rps", "--vs", "sequential", "--set", "rounds=3")
    screen.see("Round 1 of 3", "sequential has chosen", "50%│─ ─ ─")
    screen.press("p").see("Paper covers rock: you win the round", "Round 2", BRAILLE)
    screen.click("Scissors").see("Both chose scissors: a tie", "mean score 75%")
    before = screen.press("1").see("Paper covers rock: sequential wins", "It is a tie")
    after = screen.press("n").see("Round 1 of 3", "sequential has chosen")
    assert re.search(r"match \w+", before)[0] != re.search(r"match \w+", after)[0]
    screen.press("q").see("Resign")
    screen.press("y").ends()


def test_a_held_key_makes_one_move(terminal):
    screen = play(terminal, "rps", "--hotseat", "--set", "rounds=1")
    screen.see("ada to choose")
    screen.press(*"rrrrrr", "s").see("Rock blunts scissors", "Game over")


def test_a_hot_seat_hides_the_first_choice(terminal):
    def after(key):
        screen = play(terminal, "rps", "--hotseat", "--set", "rounds=1")
        screen.see("ada to choose")
        screen.press(key).see(r"ada has chosen\. ada \(2\) to choose")
        return screen, screen.screen(colours=True).split("\n")[1:]

    screen, after_rock = after("r")
    screen.press("s").see("Rock blunts scissors: ada wins", "Game over")
    assert after("p")[1] == after_rock


def test_pigtail_selects_confirms_and_cancels(terminal):
    screen = play(terminal, "pigtail", "--vs", "draw", "--seed", 1)
    screen.see("Deck 52", "♠13 +♥13 +♣13 +♦13", "ada: 0 cards, to move")
    screen.press("Space").see(r"Draw\?")
    assert "Draw?" not in screen.press("Escape").see("Space draw", "Deck 52")
    deck = 52
    while "ada: 0 cards" in screen.screen():
        deck -= 2
        screen.press("Space", "Enter").see(f"Deck {deck} ", "ada: .*to move")
    card = re.search(r"Play (\S+)\?", screen.press("Down").see(r"Play \S+\?"))[1]
    screen.press("Enter").see(f"ada plays {card}", "draw draws", f"Deck {deck - 1} ")
    risks, on_top = set(), set()
    for left in range(deck - 3, 0, -2):
        shown = screen.press("Space").see(r"Draw\?")
        answered = screen.press("Space").see(f"Deck {left} ", "ada: .*to move")
        on_top.add(re.findall(r"(\w+) draws", answered)[-1])
        risks.update(re.findall(r"Draw takes pile: (\d+)%", shown))
    assert len(risks) > 1
    assert "ada" in on_top, "her card stays for a moment after the bot has answered"
    screen.press("Enter", "Enter").see("Game over", r"\d+ cards? to \d+")


def test_a_sheep_keeps_its_direction_until_it_is_stopped(terminal, tmp_path):
    (tmp_path / "lane.txt").write_text("S***\n....\n")
    screen = play(terminal, "sheep", "--set", f"map={tmp_path}/lane.txt", "--set", "tick_ms=150",
                  "--set", "countdown_ms=0", "--set", "ticks=1000", "--set", "regrow=0")
    screen.see("Tick", "🐑🌱🌱🌱", "lane")
    screen.press("l", "l").see("Going right", "· · · 🐑", "0 grass", r"ada +3│")
    screen.press("Space").see("Tap for a step")


def test_sheep_counts_down_before_the_first_tick(terminal):
    screen = play(terminal, "sheep", "--set", "countdown_ms=9000")
    first = re.search(r"Starts in (\d)", screen.see("Get ready"))[1]
    screen.see(f"Starts in [^{first}]")


def test_two_sheep_share_a_keyboard(terminal, tmp_path):
    (tmp_path / "pair.txt").write_text("S*.\n.*S\n")
    screen = play(terminal, "sheep", "--hotseat", "--set", f"map={tmp_path}/pair.txt", "--set",
                  "tick_ms=0", "--set", "ticks=1")
    screen.see("Tick 0")
    screen.press("a", "Right").see("1 tuft and 10 for surviving(?s:.*)1 tuft and 10")


def test_a_person_and_a_bot_share_a_map_with_a_wolf(terminal, tmp_path):
    (tmp_path / "den.txt").write_text("S*...W\nXXXXXX\nS**...\n")
    screen = play(terminal, "sheep", "--vs", "grazer", "--set", f"map={tmp_path}/den.txt", "--set",
                  "tick_ms=0", "--set", "ticks=3")
    screen.see("Tick 0")
    screen.press("d").see("Tick 1", "· 🐑· · ←←🐺", r"grazer +1│")
    screen.press("Left").see("Tick 2", "│🐑")
    screen.press("p").see("│@@.*WW")
    screen.press("Space").see("grazer wins", r"1\. grazer: 2 tufts", r"2\. ada: 1 tuft and")


def test_a_large_map_scrolls_with_the_sheep(terminal, tmp_path):
    (tmp_path / "wide.txt").write_text("S" + "." * 38 + "*\n")
    screen = play(terminal, "sheep", "--set", f"map={tmp_path}/wide.txt", "--set", "tick_ms=0")
    assert "🌱" not in screen.see("Tick 0", "· →")
    for tick in range(1, 33):
        screen.press("Right").see(f"Tick {tick} ")
    screen.see("←· ", "🐑(· ){6}🌱│")


def test_the_result_of_a_flock_leaves_the_map_whole(terminal):
    screen = play(terminal, "sheep", "--seats", 4, "--set", "ticks=1", "--set", "countdown_ms=0")
    screen.see("Game over", "╰─{36}╯", "Tab result")
    screen.press("Tab").see("(?s)(tuft.*){4}", "Tab board")


def test_reverse_previews_a_flip_and_tells_the_fewest(terminal):
    screen = play(terminal, "reverse", "--set", "list=3,1,2")
    screen.see("Moves: 0", "3 +1 +2", "████")
    screen.press("3").see("Enter reverses 3", "2 +1 +3")
    screen.press("Enter").see(r"Moves: 1 \(limit 30\)")
    screen.press("Right", "Enter").see("Moves: 2")
    screen.press("Right", "Right", "Enter").see("3 moves; the fewest is 2")

    screen.press("v").see("replay", r"step \d of 3")
    screen.press("End", "Left").see("Paused", "step 2 of 3", "2 +1 +3")
    screen.press("Home", "Right").see("step 1 of 3")
    screen.press("+", "+", "Space").see("4x", "step 3 of 3", "Game over")


def test_the_longest_list_fits_the_smallest_window(terminal):
    screen = play(terminal, "reverse", "--set", "size=64")
    screen.see(r" \d{64} ")
    screen.press("6", "4").see("Enter reverses 64")


def test_the_champion_hints_and_flies_the_autopilot(terminal):
    screen = play(terminal, "reverse", "--set", "list=3,1,2")
    screen.see("Moves: 0")
    screen.press("i").see("Hint: 3, says champion", "Enter reverses 3")
    screen.press("o").see("ada turns autopilot on", "2 moves.*; the autopilot")


def test_a_late_hint_comes_from_a_bot_that_has_seen_every_turn(terminal, tmp_path):
    bot = python_bot(tmp_path / "mine.py", "seen = 0",
                     "seen += 1\nquestion['legal'] = ['paper' if seen == 3 else 'rock']")
    screen = play(terminal, "rps", "--vs", "sequential", "--hint-bot", bot)
    for round in (1, 2):
        screen.see(f"Round {round} ")
        screen.press("r")
    screen.see("Round 3 ")
    screen.press("i").see("Hint: paper")
    screen.press("Enter").see("Both chose paper")


def test_a_broken_autopilot_hands_the_game_back(terminal):
    screen = play(terminal, "reverse", "--set", "list=2,1", "--hint-bot", "exec:yes nonsense")
    screen.see("Moves: 0")
    screen.press("o").see("autopilot is off|cannot help")
    screen.press("2", "Enter").see("Game over")
