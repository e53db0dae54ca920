"""Small PDF, Word and PowerPoint files, made from their text."""

from io import BytesIO
from zipfile import ZipFile

from pptx import Presentation

from questions.formats.reading import read_course

FONTS = {"plain": "Helvetica", "bold": "Helvetica-Bold", "code": "Courier"}
MATHS = 'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"'
FRACTION = "<m:f><m:num><m:r><m:t>a</m:t></m:r></m:num><m:den><m:r><m:t>b</m:t></m:r></m:den></m:f>"


def read(tmp_path, name, content):
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return read_course(tmp_path / name)


def texts(course):
    """The text of each section that has any, by its titles below the document's own."""
    found = {}
    for passage in course.passages:
        found[passage.path[1:]] = f"{found.get(passage.path[1:], '')}\n\n{passage.text}".strip()
    return found


def zipped(files):
    data = BytesIO()
    with ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def lines(text, x, y, size=11, font="plain"):
    """PDF operators that draw lines downward from a point, whose y is measured from the page's foot."""
    escaped = text.replace("(", r"\(").replace(")", r"\)")
    shown = " ".join(f"({line}) Tj T*" for line in escaped.split("\n"))
    return f"BT /{font} {size} Tf {size * 1.2} TL {x} {y} Td {shown} ET\n"


PICTURE = "q 500 0 0 700 50 50 cm BI /W 1 /H 1 /CS /G /BPC 8 ID x EI Q\n"


def pdf(*pages, size=(612, 792), trailer="", catalog=""):
    fonts = "".join(
        f"/{name} << /Type /Font /Subtype /Type1 /BaseFont /{base} /Encoding /WinAnsiEncoding >>"
        for name, base in FONTS.items()
    )
    kids = " ".join(f"{3 + 2 * index} 0 R" for index in range(len(pages)))
    objects = [
        f"<< /Type /Catalog /Pages 2 0 R {catalog} >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>",
    ]
    for page in pages:
        objects += [
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 {size[0]} {size[1]}]"
            f" /Resources << /Font << {fonts} >> >> /Contents {len(objects) + 2} 0 R >>",
            f"<< /Length {len(page)} >>\nstream\n{page}\nendstream",
        ]
    body, index = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, start=1):
        index += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    end = f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R {trailer} >>\nstartxref\n{len(body)}\n%%EOF"
    return (body + index + end).encode("cp1252")


def paragraph(text, style="Normal", look=""):
    run = f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'
    return f'<w:p><w:pPr><w:pStyle w:val="{style.replace(" ", "")}"/></w:pPr>{run}</w:p>'


def docx(*body):
    word = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    styles = "".join(
        f'<w:style w:type="paragraph" w:styleId="{name.replace(" ", "")}"><w:name w:val="{name}"/></w:style>'
        for name in ("Title", "Heading 1", "Heading 2", "toc 1")
    )
    return zipped(
        {
            "[Content_Types].xml": '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"/>',
            "word/document.xml": f"<w:document {word} {MATHS}><w:body>{''.join(body)}</w:body></w:document>",
            "word/styles.xml": f"<w:styles {word}>{styles}</w:styles>",
        }
    )


class Deck:
    def __init__(self):
        self._deck = Presentation()

    def add(self, title, body="", *, layout=1, notes=""):
        slide = self._deck.slides.add_slide(self._deck.slide_layouts[layout])
        slide.shapes.title.text = title
        slide.placeholders[1].text = body
        if notes:
            slide.notes_slide.notes_text_frame.text = notes
        return slide

    def saved(self):
        data = BytesIO()
        self._deck.save(data)
        return data.getvalue()
