"""A newcomer on the site: something to play, search, the glossary and the teacher's guide."""

import pytest
from support import all_live, wait_for


@pytest.fixture
def front(tab, made):
    tab.goto((made("built-in", "site") / "index.html").as_uri())
    return tab


@pytest.mark.parametrize(
    "words, lesson",
    [
        ("monovariant", "03-"),
        ("Euler 334", "04-"),
        ("MISERE", "01-"),
        ("spanning trees", "10-"),
        ("lesson 1", "01-"),
        ("how do I win at nim?", "01-"),
        ("coloring", "08-"),
    ],
)
def test_search_leads_to_the_lesson(front, words, lesson):
    all_live(front)
    front.click("input[type=search]")
    front.keyboard.type(words)
    bottom = "document.querySelector('.found li')?.getBoundingClientRect().bottom"
    wait_for(lambda: front.evaluate(f"{bottom} <= innerHeight"), "the first result to be in view", 10)
    with front.expect_navigation():
        front.keyboard.press("Enter")
    assert "/" + lesson in front.url
    all_live(front)


def test_search_says_when_it_finds_nothing(front):
    all_live(front)
    front.click("input[type=search]")
    front.keyboard.type("<b>zebra (")
    front.get_by_text("No passage has all these words.").wait_for()


def test_the_front_page_has_a_game_and_leads_on(front):
    all_live(front)
    picture = front.locator("[aria-roledescription=board] img")
    before, box = picture.get_attribute("src"), picture.bounding_box()
    front.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)  # the middle cup
    front.locator(f'[aria-roledescription=board] img:not([src="{before}"])').wait_for()
    front.click("text=the teacher’s guide")
    assert "Before class" in front.inner_text("main")
    front.go_back()
    all_live(front)
    front.click("text=Find out in")
    all_live(front)
    front.click("tr:has-text('monovariant') a")
    all_live(front)
    assert front.inner_text(":target") == "What does a move keep?"
