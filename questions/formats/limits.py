"""How much an upload may hold. Each limit is far above any real course."""

MIB = 2**20
GIB = 2**30

MAX_UPLOAD_BYTES = 4 * GIB
MAX_UNPACKED_BYTES = 8 * GIB
MAX_FILES = 100_000
MAX_FOLDER_DEPTH = 32
MAX_ARCHIVE_DEPTH = 3
"""An archive that holds only another archive is opened, this many deep."""
MAX_TEXT_BYTES = 256 * MIB
"""All of the XML, HTML, JSON, Markdown and text files together."""
MAX_DOCUMENT_BYTES = 512 * MIB
"""One file that is read. Videos and pictures are never read, so it does not bind them."""
MAX_PAGE_BYTES = 32 * MIB
"""One XML, HTML, JSON, Markdown or text file."""


def in_words(size: int) -> str:
    return f"{size // GIB} GiB" if size >= GIB else f"{size // MIB} MiB"
