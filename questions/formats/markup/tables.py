"""Lay a table's cells out on a grid, and write the grid as Markdown."""

from questions.formats.parsing import Element

_MAX_SPAN = 30


def rows_of(table: Element) -> list[list[Element]]:
    return [list(row.iterchildren("td", "th")) for row in table.iter("tr")]


def to_grid(rows: list[list[tuple[Element, str]]]) -> list[list[str]]:
    """Place each cell's text, repeated down the rows that it spans. Empty rows and columns go."""
    texts: dict[tuple[int, int], str] = {}
    for row, cells in enumerate(rows):
        column = 0
        for cell, text in cells:
            while (row, column) in texts:
                column += 1
            for down in range(min(_span(cell, "rowspan"), len(rows) - row)):
                for across in range(_span(cell, "colspan")):
                    texts[row + down, column + across] = "" if across else text
    filled = [place for place, text in texts.items() if text]
    columns = sorted({column for _, column in filled})
    return [
        [texts.get((row, column), "") for column in columns] for row in sorted({row for row, _ in filled})
    ]


def table_markdown(grid: list[list[str]]) -> str:
    """Markdown needs a header, so the first row serves as one."""
    header, *body = ([text.replace("|", r"\|") for text in row] for row in grid)
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *body])


def _span(element: Element, attribute: str) -> int:
    value = element.get(attribute, "").strip()[:9]
    return min(max(int(value), 1), _MAX_SPAN) if value.isdecimal() else 1
