from workers.runtime.requests import Briefing, Prompt, Request
from workers.runtime.writing import Writing

PIECES = ["<end>", " the", " osmo", " osmosis", " water", " moves", "\n"]


def writing(prompt, **settings):
    request = Request(Prompt(Briefing(""), ""), 10, **settings)
    return Writing(request, prompt, lambda tokens: "".join(PIECES[each] for each in tokens), {0})


def test_words_to_avoid_give_way_to_the_next_best():
    assert writing([1, 1], avoid=("osmosi",)).advance([(3, 9.0), (2, 8.0), (4, 1.0)]) == 4


def test_the_guess_is_what_followed_the_same_words_in_the_prompt():
    assert writing([1, 4, 5, 3, 6, 1, 4]).guess(2) == [5, 3]
    assert writing([1, 4, 5, 3]).guess(2) == []
