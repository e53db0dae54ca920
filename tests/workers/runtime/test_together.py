from types import SimpleNamespace

from workers.runtime.together import choose, generate, run_together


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
