"""HTML to Markdown. The OLI, Torus and CNXML readers first rename their elements to HTML's."""

from questions.formats.markup.blocks import Block, Shape
from questions.formats.markup.converter import to_blocks, to_markdown
from questions.formats.markup.escaping import code_block, escape
from questions.formats.markup.media import media_in

__all__ = ["Block", "Shape", "code_block", "escape", "media_in", "to_blocks", "to_markdown"]
