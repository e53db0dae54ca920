"""Write small course packages for tests."""

from zipfile import ZIP_DEFLATED, ZipFile


def write_zip(path, files):
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def files_in(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def oli_page(id, body, title="Cells"):
    page = f'<workbook_page id="{id}"><head><title>{title}</title></head><body>{body}</body></workbook_page>'
    return {f"content/x-oli-workbook_page/{id}.xml": page}
