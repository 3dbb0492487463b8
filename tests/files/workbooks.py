"""Small workbooks of each kind, from sheets of plain values."""

import io
import zipfile
from datetime import date
from xml.sax.saxutils import escape

import openpyxl
import xlwt


def xlsx(**sheets):
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append([None if cell == "" else cell for cell in row])
    book.save(out)
    return out.getvalue()


def xls(**sheets):
    book, out = xlwt.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for number, row in enumerate(rows):
            for place, cell in enumerate(row):
                sheet.write(
                    number, place, cell, xlwt.easyxf(num_format_str="D-MMM" if isinstance(cell, date) else None)
                )
    book.save(out)
    return out.getvalue()


def ods(**sheets):
    """With empty cells repeated to the sheet's edges, as LibreOffice saves one that has a format."""
    right = '<table:table-cell table:number-columns-repeated="16000"/>'
    below = f'<table:table-row table:number-rows-repeated="1048000">{right}</table:table-row>'
    tables = "".join(
        f'<table:table table:name="{name}">'
        + "".join(f"<table:table-row>{''.join(map(_cell, row))}{right}</table:table-row>" for row in rows)
        + f"{below}</table:table>"
        for name, rows in sheets.items()
    )
    spaces = " ".join(f'xmlns:{each}="urn:oasis:names:tc:opendocument:xmlns:{each}:1.0"' for each in _SPACES)
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    return zipped(
        {
            "mimetype": b"application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": f"<manifest:manifest {spaces}/>".encode(),
            "content.xml": f"<office:document-content {spaces}>{body}</office:document-content>".encode(),
        }
    )


_SPACES = ("office", "table", "text", "manifest")
KINDS = {"xlsx": xlsx, "xls": xls, "ods": ods}


def _cell(value):
    if value == "":
        return "<table:table-cell/>"
    if isinstance(value, str):
        return f'<table:table-cell office:value-type="string"><text:p>{escape(value)}</text:p></table:table-cell>'
    kind = "boolean" if isinstance(value, bool) else "date" if isinstance(value, date) else "float"
    attribute = "value" if kind == "float" else f"{kind}-value"
    return f'<table:table-cell office:value-type="{kind}" office:{attribute}="{str(value).lower()}"/>'


def zipped(parts):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return out.getvalue()


def edited(workbook, change):
    with zipfile.ZipFile(io.BytesIO(workbook)) as archive:
        return zipped({name: change(archive.read(name)) for name in archive.namelist()})
