"""On exported pages and slides, a click or a key does what the reader meant, on every size of screen."""

import pytest
from board_page import BOARD, MISPLACED, SCREENS, board_cells, click_last_heap, resize, retype
from support import LESSONS, all_live, some, wait_for

SLIDE_OF = "live => [...document.querySelectorAll('.slide')].indexOf(live.closest('.slide')) + 1"


@pytest.fixture
def lesson_at(tab, made):
    def visit(kind, number):
        tab.goto((made("built-in", kind) / f"{LESSONS[number].stem}.html").as_uri())
        all_live(tab)
        return [tab.locator(f'[data-live="{index}"]') for index in board_cells(LESSONS[number])]

    return visit


def turn_to(tab, live):
    """Show the slide that has a cell, with all its fragments. A page needs nothing."""
    if number := live.evaluate(SLIDE_OF):
        tab.evaluate("hash => location.hash = hash", f"#{number}.99")
        live.wait_for()


def position(tab, live):
    all_live(tab)
    return live.locator(f"{BOARD} img").get_attribute("alt")


# The usual lesson has the tallest board.
@pytest.mark.parametrize("number", some(range(len(LESSONS)), slice(9, 10)))
@pytest.mark.parametrize("kind", ["site", "slides"])
def test_every_target_lies_on_its_piece(tab, lesson_at, kind, number):
    cells = lesson_at(kind, number)
    assert cells
    for screen in SCREENS:
        resize(tab, screen)
        for live in cells:
            turn_to(tab, live)
            if small := tab.locator(".current .close-up").is_visible():
                tab.locator(".current .close-up").click()
            assert live.locator(BOARD).evaluate(MISPLACED) == [], (live, screen)
            if small:
                tab.keyboard.press("Escape")
                tab.locator(".current [data-live]").wait_for()


@pytest.mark.parametrize("kind", ["site", "slides"])
def test_nim_is_played_as_it_is_seen_and_survives_a_reload(tab, lesson_at, kind):
    resize(tab, SCREENS[1])
    _, live = lesson_at(kind, 1)
    turn_to(tab, live)
    click_last_heap(tab, live)
    assert "You: take 9 from heap D" in position(tab, live)

    # The click sends the heaps. It was on the old game, so it is no move in the new one, where it is legal.
    live.get_by_text("Start again").click()
    all_live(tab)
    retype(tab, live.get_by_label("heaps"), "1 2 4 9")
    click_last_heap(tab, live)
    assert position(tab, live).startswith("Your move. The heaps are 1, 2, 4, 9.")
    click_last_heap(tab, live)
    game = position(tab, live)
    assert "You: take 9 from heap D" in game and not live.get_by_text("Play is over.").first.is_visible()

    tab.reload()
    assert position(tab, live) == game and live.get_by_label("heaps").input_value() == "1 2 4 9"
    retype(tab, live.get_by_label("heaps"), "3\n")
    all_live(tab)
    click_last_heap(tab, live)
    assert position(tab, live).startswith("You win!") and live.get_by_text("Play is over.").first.is_visible()


def test_a_board_on_a_slide_grows_back_and_gives_up_the_keys(tab, lesson_at):
    live, _ = lesson_at("slides", 1)
    turn_to(tab, live)
    picture = live.locator(f"{BOARD} img")
    first = picture.bounding_box()
    retype(tab, live.get_by_label("heaps"), "1 2 3 4 5 6 7 8\n")
    all_live(tab)
    assert picture.bounding_box()["width"] < 0.9 * first["width"]
    retype(tab, live.get_by_label("heaps"), "1 2 3\n")
    all_live(tab)
    assert picture.bounding_box() == pytest.approx(first, abs=1)

    for keys in ["PageDown"], ["Escape", "ArrowRight"]:
        turn_to(tab, live)
        live.get_by_label("heaps").click()
        tab.keyboard.press("Tab")
        tab.keyboard.press("ArrowRight")
        assert live.locator(f"{BOARD} button:focus").is_visible()
        for key in keys:
            tab.keyboard.press(key)
        assert not live.is_visible()


def test_a_guess_on_a_page_is_buttons(tab, lesson_at):
    lesson_at("site", 0)
    live = tab.locator("[data-live]").filter(has_text="Guess first").first
    live = tab.locator(f'[data-live="{live.get_attribute("data-live")}"]')
    assert not live.locator("img").count()
    live.get_by_role("button", name="only 0").click()
    wait_for(live.locator("img").is_visible, "the answer", 60)
    tab.emulate_media(media="print")
    assert live.get_by_text("the even ones").is_visible()
