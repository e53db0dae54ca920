"""Licence notices, told apart from a lesson about copyright by their set phrases and their length."""

import re

from questions.formats.markup import Block, Shape

_WORKS = "work|slides?|materials?|content|book|document|presentation|notes|page|course"
_THIS_WORK = rf"(?:this|these) (?:\w+ )?(?:{_WORKS})"
_NOTICE = re.compile(
    r"^\W*(?:©|copyright (?:©|\(c\)|c? ?\d{4})|\(c\) \d{4}|licen[cs]ed under|permission is granted to copy|"
    r"cc[ -]by\b\S*[ \d.]*$)"
    r"|© ?\d{4}|all rights reserved[.*]*$|access for free at \S*openstax"
    rf"|\b{_THIS_WORK}\b.{{0,80}}\b(?:is|are) (?:copyright(?:ed)? (?:©|\d{{4}}|by)"
    r"|(?:licen[cs]ed|released|(?:made )?available|distributed) under)"
    rf"|\b{_THIS_WORK}\b.*\b(?:cc-by|creative commons) (?:logo|attribution)",
    re.IGNORECASE | re.DOTALL,
)
_LONGEST = 700


def is_notice(block: Block) -> bool:
    return block.shape is not Shape.CODE and len(block.text) <= _LONGEST and bool(_NOTICE.search(block.text))
