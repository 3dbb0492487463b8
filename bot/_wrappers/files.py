from collections.abc import Collection

from bot.files.grid import Grid, Wanted
from bot.files.spreadsheet import read_csv

A_WORKBOOK = (
    "This is a workbook, not a CSV file. Save it as CSV (File, then Save As or Download, then CSV) and try again."
)


def read_table(text: str, columns: Collection[str], needed: str, most_rows: int) -> Grid:
    return read_csv(text, Wanted(columns, needed, most_rows))
