"""Read HTML, Markdown and plain text."""

import re
from collections.abc import Iterator
from html import escape

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.front_matter import front_matter_plugin
from mdit_py_plugins.texmath import texmath_plugin

from questions.formats.documents.document import Document
from questions.formats.logistics import KEY
from questions.formats.markup import media_in, to_blocks
from questions.formats.parsing import parse_html, text_of

_FORMATTING = re.compile(
    r"<!--|</?(?:su[bp]|br|[biu]|em|strong|code|kbd|span|a|img|mark)[\s/>]", re.IGNORECASE
)
_BULLET = re.compile(r"^\s*(?:[-*•]|(?P<number>\d{1,3})[.)])\s+")
_UNDERLINED = re.compile(r"^(\S.*)\n(?:(=){3,}|-{3,}) *$", re.MULTILINE)
_HASHES = re.compile(r"^(#{1,6}) +(.+)", re.MULTILINE)
_INTRODUCTION = re.compile(r"^\S.*:\n(?=    |[-*•] |\d+[.)] )", re.MULTILINE)
_TITLE = re.compile(r"^<h2 guessed>([^<]*)</h2>(?=<h2)")
_HEADS_NOTHING = re.compile(r"<h2 guessed>([^<]*)</h2>(?=<h|$)")
_INDENT = "    "
_UNWRAPPED_LINE = 130


def read_html(text: str) -> Document:
    root = parse_html(text)
    # Around a saved page's main part there are only the site's menus and banners.
    main = root.xpath("//main | //*[@role='main']")
    page = main[0] if len(main) == 1 else root
    return Document(to_blocks(page), text_of(root.find("head/title")), media=media_in(page))


def read_markdown(text: str) -> Document:
    return Document(to_blocks(parse_html(_MARKDOWN.render(text))))


def read_text(text: str) -> Document:
    text = "\n".join(line.rstrip() for line in text.expandtabs(4).split("\n"))
    text = _HASHES.sub(
        r"\n\g<0>\n", _UNDERLINED.sub(lambda found: f"\n{'#' if found[2] else '##'} {found[1]}\n", text)
    )
    parts = re.split(r"\n\n+|\f", _INTRODUCTION.sub(r"\g<0>\n", text))
    paragraphs = (part.strip("\n").split("\n") for part in parts if part.strip())
    html = "".join(piece for lines in paragraphs for piece in _text_html(lines))
    html = _TITLE.sub(r"<h1>\1</h1>", html.replace("</pre><pre>", "\n\n"))
    return Document(to_blocks(parse_html(_HEADS_NOTHING.sub(r"<p>\1</p>", html))))


def _text_html(lines: list[str]) -> Iterator[str]:
    """Plain text has no markup, so its shape is judged from how its lines are laid out."""
    first = lines[0].strip()
    is_unwrapped = max(map(len, lines)) > _UNWRAPPED_LINE
    if bullet := _BULLET.match(first):
        items = " ".join(_BULLET.sub("<li>", escape(line)) for line in lines)
        yield f'<ol start="{bullet["number"]}">{items}</ol>' if bullet["number"] else f"<ul>{items}</ul>"
    elif is_unwrapped and len(lines) > 1:
        yield from (piece for line in lines for piece in _text_html([line]))
    elif not is_unwrapped and all(line.startswith(_INDENT) for line in lines):
        yield "<pre>{}</pre>".format(escape("\n".join(lines)))
    elif heading := _HASHES.fullmatch(first):
        yield f"<h{len(heading[1])}>{escape(heading[2])}</h{len(heading[1])}>"
    elif len(lines) == 1 and _could_be_heading(first):
        yield f"<h2 guessed>{escape(first)}</h2>"
    else:
        yield f"<p>{escape(' '.join(lines))}</p>"


def _could_be_heading(line: str) -> bool:
    is_short = len(line) <= 70 and len(line.split()) <= 10
    return is_short and not re.search(r"[.,;:!。]\W?$|=|^[a-z]", line) and not KEY.match(line)


def _markdown_parser() -> MarkdownIt:
    """Markdown as GitHub reads it, with maths between dollars or brackets kept as maths."""
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"]).use(front_matter_plugin)
    parser.use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True)
    parser.use(texmath_plugin, delimiters="brackets")
    for name in ("math_inline", "math_inline_double", "math_block", "math_block_label", "math_block_eqno"):
        template = r"<p>\({}\)</p>" if "block" in name else r"\({}\)"
        parser.add_render_rule(
            name, lambda _, tokens, index, *__, form=template: form.format(escape(tokens[index].content))
        )
    # In a sentence, "List<String>" and "the <div> element" are text that the author meant to be seen.
    parser.add_render_rule(
        "html_inline",
        lambda _, tokens, index, *__: tag if _FORMATTING.match(tag := tokens[index].content) else escape(tag),
    )
    return parser


_MARKDOWN = _markdown_parser()
