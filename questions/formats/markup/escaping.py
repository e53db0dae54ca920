"""Keep text from being read as Markdown, with as few backslashes as will do: a model reads the result."""

import re

ATOM = "\0"
"""Holds the place of finished Markdown, such as a code span, while the text around it is escaped."""

# Only what the renderer would act on: underscores, entities and raw HTML are already text to it.
_INLINE = re.compile(
    r"""
      (?P<harmless>(?<=[^\W_]|[)\]])\*+(?=[^\W_]|[(\[]) | (?<=[ ])\*+(?=[ ]))   # 2*3 and 2 * 3
    | [*`]
    | \\(?=[!-/:-@\[-`{-~\0\n]|\Z)    # a backslash that would escape what follows
    | \](?=\()                        # a link
    """,
    re.VERBOSE,
)
_LINE_START = re.compile(
    r"^(?:\d{1,9}(?=[.)](?: |$))|(?=\#{1,6}(?: |$)|>|[-+*](?: |$)|~~~|(?=.*-)[-:| ]{2,}$))", re.MULTILINE
)


def escape(text: str) -> str:
    """Plain text as Markdown that shows the same. Lines must not be indented."""
    lone_star = text.count("*") == 1 and ATOM not in text

    def with_backslash(match: re.Match[str]) -> str:
        return match[0] if match["harmless"] or (lone_star and match[0] == "*") else f"\\{match[0]}"

    return _LINE_START.sub(r"\g<0>\\", _INLINE.sub(with_backslash, text))


def code_span(code: str) -> str:
    ticks = _ticks_for(code, at_least=1)
    padding = " " if "`" in code else ""
    return f"{ticks}{padding}{code}{padding}{ticks}"


def code_block(code: str, language: str = "") -> str:
    fence = _ticks_for(code, at_least=3)
    return f"{fence}{language}\n{code}\n{fence}"


def _ticks_for(code: str, *, at_least: int) -> str:
    return "`" * max([at_least, *(len(run) + 1 for run in re.findall("`+", code))])
