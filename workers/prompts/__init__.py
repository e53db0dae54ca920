"""Builds prompts from the files beside this one. A file holds a briefing, its tasks and their examples."""

import tomllib
from hashlib import sha256
from importlib.resources import files

from questions.core.question import Source
from workers.concepts.sentences import excerpt
from workers.runtime.requests import Briefing, Prompt


def topic(source: Source) -> str:
    return " > ".join(source.path[-2:])


class PromptFile:
    def __init__(self, name: str) -> None:
        self.name = name
        self.text = files(__name__).joinpath(f"{name}.toml").read_text(encoding="utf-8")
        content = tomllib.loads(self.text)
        self._tasks = content["tasks"]
        self._frame = content.get("frame", "")
        examples = []
        for example in content["examples"]:
            task = self._tasks[example["task"]]
            prefix = self._frame.format(**example) if "text" in example else ""
            examples.append(
                (
                    prefix + task["message"].format(wish="", language="", **example),
                    task["lead"].format(**example) + example["reply"],
                )
            )
        self.briefing = Briefing(content["instructions"], tuple(examples))

    def prompt(self, task: str, source: Source | None = None, **fields: str) -> Prompt:
        prefix = self._frame.format(topic=topic(source), text=excerpt(source)) if source else ""
        template = self._tasks[task]
        return Prompt(
            self.briefing,
            prefix,
            template["message"].format(**fields),
            template["lead"].format(**fields),
        )


TERMS = PromptFile("terms")
REASONS = PromptFile("reasons")
RIVALS = PromptFile("rivals")
MISTAKES = PromptFile("mistakes")
RECALL = PromptFile("recall")
GLOSSARY = PromptFile("glossary")
# The judges' probes are fitted to these six: after a change, run ``python -m benchmarks judges --write``.
WORTH = PromptFile("worth")
CRITIC = PromptFile("critic")
SUPPORT = PromptFile("support")
OPTION = PromptFile("option")
KINSHIP = PromptFile("kinship")
DEFINITION = PromptFile("definition")

_ALL = (
    TERMS,
    REASONS,
    RIVALS,
    MISTAKES,
    RECALL,
    GLOSSARY,
    WORTH,
    CRITIC,
    SUPPORT,
    OPTION,
    KINSHIP,
    DEFINITION,
)
VERSION = sha256("".join(each.text for each in _ALL).encode()).hexdigest()[:12]
