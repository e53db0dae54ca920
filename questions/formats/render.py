r"""The one renderer of our Markdown with ``\(...\)`` maths, for our pages and for every export.

It is CommonMark with tables, less whatever would change a question's meaning by accident: raw HTML,
entities, underscores (``_____``, ``__init__``) and stars between operands (``2*3*4``) are all text.
There are no images, and links go only to web addresses.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from html import escape
from urllib.parse import quote as percent_encode

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from markdown_it.utils import EnvType, OptionsDict

from questions.core.question import BLANK
from questions.formats.mathml import to_mathml


class Maths(Enum):
    """The form that formulas take."""

    MATHML = auto()
    """Our own pages."""
    CANVAS = auto()
    """The equation image that Canvas's editor makes, and Canvas draws."""
    LATEX = auto()
    r"""``\(...\)``, which Moodle and OLI hand to MathJax."""


def to_html(markdown: str, *, maths: Maths = Maths.MATHML, inline: bool = False, quote: str = "") -> str:
    """Return HTML that is safe to put in a page, and is also well-formed XML.

    `inline` is for options: one line gets no paragraph around it, and "> 5" or "1984." starts no block.
    `quote` is a part of the Markdown to wrap in `<mark>`.
    """
    if not quote and _PLAIN.fullmatch(markdown):
        text = escape(markdown.strip(), quote=False)
        return text if inline else f"<p>{text}</p>"
    tokens = _parse(markdown, inline=inline)
    if quote:
        _mark(tokens, quote)
    html: str = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {"maths": maths})
    return html.strip()


def to_text(markdown: str, *, inline: bool = False) -> str:
    r"""Return plain text, for places that take no markup. Maths stays as ``\(...\)``."""
    if _PLAIN.fullmatch(markdown):
        return markdown.strip()
    return _text(SyntaxTreeNode(_parse(markdown, inline=inline)))


# Most stems and options are one line with no markup, and need no parser.
_PLAIN = re.compile(r"[^\W\d][^\n\r\0\\*`\[]*")
_LITERAL = re.compile(r"_+|(?<=[^\W_]|[)\]])\*+(?=[^\W_]|[(\[])")
_WEB_ADDRESS = re.compile(r"https?://", re.IGNORECASE)
_LIST_NUMBER = re.compile(r"^\s*\d+[.)]\s", re.MULTILINE)
# A quote may start or end inside emphasis, a formula, a list or a table, so their marks are not compared.
_COMPARED = re.compile(r"[^\s*`|\\()#>:+-]")
_LEAVES = ("text", "code_inline", "code_block", "fence", "maths")


def _parse(markdown: str, *, inline: bool) -> list[Token]:
    if inline and "\n" not in markdown.strip():
        return _MARKDOWN.parseInline(markdown.strip())
    return _MARKDOWN.parse(markdown)


def _read_maths(state: StateInline, silent: bool) -> bool:
    if not state.src.startswith(r"\(", state.pos):
        return False
    end = state.src.find(r"\)", state.pos + 2, state.posMax)
    if end < 0:
        return False
    if not silent:
        state.push("maths", "", 0).content = state.src[state.pos + 2 : end]
    state.pos = end + 2
    return True


def _read_literal(state: StateInline, silent: bool) -> bool:
    found = _LITERAL.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        state.pending += found[0]
    state.pos = found.end()
    return True


def _leaves(tokens: Sequence[Token]) -> Iterator[Token]:
    for token in tokens:
        yield from (leaf for leaf in token.children or [token] if leaf.type in _LEAVES)


def _mark(tokens: Sequence[Token], quote: str) -> None:
    """Note on each leaf the span of it that the quote covers."""
    quoted = _leaves(_MARKDOWN.parseInline(_LIST_NUMBER.sub("", quote)))
    wanted = "".join(_COMPARED.findall("".join(leaf.content for leaf in quoted)))
    letters = [(leaf, letter) for leaf in _leaves(tokens) for letter in _COMPARED.finditer(leaf.content)]
    start = "".join(letter[0] for _, letter in letters).find(wanted)
    if start < 0:
        return
    covered = letters[start : start + len(wanted)]
    for leaf, _ in covered:
        leaf.meta["marked"] = [0, len(leaf.content)]
    if covered:
        covered[0][0].meta["marked"][0] = covered[0][1].start()
        covered[-1][0].meta["marked"][1] = covered[-1][1].end()


def _escaped(token: Token) -> str:
    text = token.content
    if "marked" not in token.meta:
        return escape(text, quote=False)
    start, end = token.meta["marked"]
    before, marked, after = (
        escape(part, quote=False) for part in (text[:start], text[start:end], text[end:])
    )
    return f"{before}<mark>{marked}</mark>{after}"


def _formula(token: Token, maths: Maths) -> str:
    latex = token.content.replace(BLANK, r"\underline{\qquad}")
    source = rf"\({escape(latex)}\)"
    if maths is Maths.LATEX:
        return source
    if maths is Maths.CANVAS:
        # Canvas's editor encodes the address twice, so that a slash in the formula survives routing.
        address = percent_encode(percent_encode(latex, safe=""), safe="")
        return (
            f'<img class="equation_image" title="{escape(latex)}" src="/equation_images/{address}?scale=1"'
            f' alt="LaTeX: {escape(latex)}" data-equation-content="{escape(latex)}" />'
        )
    # A formula that is not well formed shows as its source, so that the reviewer can mend it.
    html = to_mathml(latex) or f"<code>{source}</code>"
    return f"<mark>{html}</mark>" if "marked" in token.meta else html


def _text(node: SyntaxTreeNode) -> str:
    parts = [_text(child) for child in node.children]
    match node.type:
        case "text" | "code_inline":
            return node.content
        case "fence" | "code_block":
            return node.content.rstrip("\n")
        case "maths":
            return rf"\({node.content}\)"
        case "softbreak" | "hardbreak":
            return "\n"
        case "link":
            return f"{''.join(parts)} ({node.attrs['href']})"
        case "list_item":
            return f"{node.info}{node.markup} " + "\n".join(parts).replace("\n", "\n  ")
        case other:
            return _SEPARATORS.get(other, "").join(parts)


_SEPARATORS = {
    **dict.fromkeys(("root", "blockquote"), "\n\n"),
    **dict.fromkeys(("bullet_list", "ordered_list", "table", "tbody"), "\n"),
    "tr": " | ",
}


class _Markdown(MarkdownIt):
    def __init__(self) -> None:
        super().__init__("commonmark", {"html": False, "breaks": True})
        self.enable("table").disable(["image", "autolink", "reference", "entity", "hr", "lheading"])
        self.inline.ruler.before("escape", "maths", _read_maths)
        self.inline.ruler.before("emphasis", "literal", _read_literal)
        self._draw("text", lambda token, _: _escaped(token))
        self._draw("code_inline", lambda token, _: f"<code>{_escaped(token)}</code>")
        for block in ("fence", "code_block"):
            self._draw(block, lambda token, _: f"<pre><code>{_escaped(token)}</code></pre>\n")
        self._draw("maths", _formula)
        # A column's alignment would be an inline style, which our Content-Security-Policy forbids.
        for cell in ("th_open", "td_open"):
            self._draw(cell, lambda token, _: f"<{token.tag}>")
        self._draw("link_open", lambda token, _: _LINK.format(escape(str(token.attrs["href"]))))

    def validateLink(self, url: str) -> bool:
        return bool(_WEB_ADDRESS.match(url))

    def _draw(self, name: str, draw: Callable[[Token, Maths], str]) -> None:
        def rule(_: RendererHTML, tokens: Sequence[Token], index: int, __: OptionsDict, env: EnvType) -> str:
            return draw(tokens[index], env["maths"])

        self.add_render_rule(name, rule)


_LINK = '<a href="{}" target="_blank" rel="noopener noreferrer">'
_MARKDOWN = _Markdown()
