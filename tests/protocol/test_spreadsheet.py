import csv
import io
import shutil
import zipfile
from xml.etree import ElementTree

import pytest

from sixes_protocol.spreadsheet import rows_as_csv
from tests.harness.processes import run

PLAIN = ["Begoña", "李小龍", "Bo 2", "R2D2", "P1", "Mar", 'Ana, "la jefa"']
CONVERTED = ["=1+1", "+34", "-x", "@home", "007", "1-2", "1e5", "50%", "TRUE", "Mar 2", "3 pm"]


def test_only_a_name_that_a_spreadsheet_would_convert_is_marked_as_text():
    sheet = rows_as_csv(
        ["name", "chips"], [{"name": name, "chips": -3} for name in PLAIN + CONVERTED]
    )
    _headings, *rows = csv.reader(io.StringIO(sheet.decode("utf-8-sig")))
    assert rows == [[name, "-3"] for name in PLAIN + [f"'{name}" for name in CONVERTED]]


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_libreoffice_reads_names_as_text_and_figures_as_numbers(tmp_path):
    names = PLAIN + CONVERTED
    (tmp_path / "t.csv").write_bytes(
        rows_as_csv(["name", "chips"], [{"name": name, "chips": -3} for name in names])
    )
    # The last of these options has it look for dates and percentages, as Excel does.
    run(
        "soffice",
        "--infilter=CSV:44,34,76,1,,0,false,true",
        "--convert-to",
        "ods",
        "t.csv",
        cwd=tmp_path,
    )
    sheet = ElementTree.fromstring(zipfile.ZipFile(tmp_path / "t.ods").read("content.xml"))
    kind = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"
    cells = [(cell.get(kind), "".join(cell.itertext())) for cell in sheet.iter() if cell.get(kind)]
    assert cells[0] == ("string", "name")
    assert [(kind, text.lstrip("'")) for kind, text in cells[2::2]] == [
        ("string", it) for it in names
    ]
    assert set(cells[3::2]) == {("float", "-3")}
