"""Keep text from being read as Markdown, with as few backslashes as will do: a model reads the result."""

import re

ATOM = "\0"
"""Holds the place of finished Markdown, such as a code span, while the text around it is escaped."""

_INLINE = re.compile(
    r"""
      \\(?=[!-/:-@\[-`{-~\0\n]|\Z)                 # a backslash that would escape what follows
    | `
    | (?<![ ])\*|\*(?![ ])                         # a star between spaces cannot be emphasis
    | (?<!\w)_++(?=\S)                             # nor can an underscore within a word
    | ~(?=~)
    | \](?=[(:])                                   # a link, or a link's definition
    | <(?=[A-Za-z][\w+.-]+:[^\s<>]*>|[^\s<>@]+@[^\s<>]+>)
    | &(?=\#?\w+;)
    """,
    re.VERBOSE,
)
_LINE_START = re.compile(
    r"^(?:\d{1,9}(?=[.)](?: |$))|(?=\#{1,6}(?: |$)|>|[-+*](?: |$)|[-=:| ]*[-=][-=:| ]*$|(?:_ *){3,}$))",
    re.MULTILINE,
)


def escape(text: str) -> str:
    """Plain text as Markdown that shows the same. Lines must not be indented."""
    lone_star = text.count("*") == 1 and ATOM not in text
    last_underscore = text.rfind("_")

    def with_backslashes(match: re.Match[str]) -> str:
        mark = match[0]
        unpaired = (mark == "*" and lone_star) or (mark[0] == "_" and match.end() > last_underscore)
        return mark if unpaired else "".join(f"\\{character}" for character in mark)

    return _LINE_START.sub(r"\g<0>\\", _INLINE.sub(with_backslashes, text))


def code_span(code: str) -> str:
    ticks = _ticks_for(code, at_least=1)
    padding = " " if "`" in code else ""
    return f"{ticks}{padding}{code}{padding}{ticks}"


def code_block(code: str, language: str = "") -> str:
    fence = _ticks_for(code, at_least=3)
    return f"{fence}{language}\n{code}\n{fence}"


def _ticks_for(code: str, *, at_least: int) -> str:
    return "`" * max([at_least, *(len(run) + 1 for run in re.findall("`+", code))])
