from types import SimpleNamespace

from workers.runtime.streaming import StreamingModel
from workers.runtime.together import choose, entail, generate, run_together


def test_coroutines_share_calls_and_each_gets_its_own_answers():
    calls = []

    def verb(name):
        return lambda items: calls.append((name, items)) or [f"{name} {item}" for item in items]

    async def work(name, checks):
        return [*await choose(*checks), *await generate(name)]

    models = SimpleNamespace(writer=SimpleNamespace(generate=verb("wrote"), choose=verb("chose")))
    results = run_together([work("a", []), work("b", ["x", "y"]), work("c", ["z"])], models)
    assert results == [["wrote a"], ["chose x", "chose y", "wrote b"], ["chose z", "wrote c"]]
    assert calls == [("chose", ["x", "y", "z"]), ("wrote", ["a", "b", "c"])]


def test_with_a_streaming_writer_a_coroutine_goes_on_without_waiting_for_slower_ones():
    answered = []

    class ShortestFirst(StreamingModel):
        def serve(self, waiting):
            while waiting:
                ticket, text = min(waiting, key=lambda each: len(each[1]))
                waiting.remove((ticket, text))
                answered.append(text)
                yield [(ticket, text.upper())]

    async def slow():
        return await generate("a long reply", "short")

    async def quick():
        [first] = await generate("a")
        [claim] = await entail(first)
        return await choose(claim)

    entailer = SimpleNamespace(entailment=lambda pairs: [f"{pair}b" for pair in pairs])
    results = run_together([slow(), quick()], SimpleNamespace(writer=ShortestFirst(), entailer=entailer))
    assert results == [["A LONG REPLY", "SHORT"], ["AB"]]
    assert answered == ["a", "Ab", "short", "a long reply"]


def test_a_choice_is_asked_only_once_in_a_run():
    asked = []

    async def twice():
        return [*await choose("x"), *await choose("x", "y"), *await choose("y")]

    writer = SimpleNamespace(choose=lambda items: asked.extend(items) or [item.upper() for item in items])
    assert run_together([twice()], SimpleNamespace(writer=writer)) == [["X", "X", "Y", "Y"]]
    assert asked == ["x", "y"]
