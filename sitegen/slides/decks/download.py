"""A deck for students, made anew from the published slides: the author's file holds more than it shows."""

import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from typing import Any

from PIL import Image
from pptx import Presentation
from pptx.util import Pt

from sitegen.model import Runner, Slide
from sitegen.slides.lines import join

PAGE_WIDTH = 960  # Points.

# Each character's code is its UTF-16, so that any script can be searched with no font in the file.
_TO_UNICODE = "\n".join(
    [
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap /CMapName /Codes def /CMapType 2 def",
        "1 begincodespacerange <0000> <FFFF> endcodespacerange",
        *(f"1 beginbfrange <{row:02X}00> <{row:02X}FF> <{row:02X}00> endbfrange" for row in range(256)),
        "endcmap CMapName currentdict /CMap defineresource pop end end",
    ]
)
_FONT = (
    "<</Type/Font/Subtype/Type0/BaseFont/Helvetica/Encoding/Identity-H/ToUnicode 4 0 R/DescendantFonts["
    "<</Type/Font/Subtype/CIDFontType2/BaseFont/Helvetica/DW 500"
    "/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>"
    "/FontDescriptor<</Type/FontDescriptor/FontName/Helvetica/Flags 32/FontBBox[0 -200 500 800]"
    "/ItalicAngle 0/Ascent 800/Descent -200/CapHeight 700/StemV 80>>>>]>>"
)


@dataclass(frozen=True, slots=True)
class _Leaf:
    title: str
    text: str
    picture: bytes  # Empty when there is none.


def deck_file(slides: Sequence[Slide], suffix: str, runner: Runner) -> bytes:
    """The deck's pages among the slides, each once and in the deck's order; empty if there are none."""
    fullest = {
        slide.page: slide
        for slide in sorted(slides, key=lambda slide: len(slide.text))
        if slide.page is not None
    }
    leaves = [
        _Leaf(slide.title, slide.text, runner.picture(slide.image).read_bytes() if slide.image else b"")
        for _, slide in sorted(fullest.items())
    ]
    return next(runner.map(_pdf if suffix == ".pdf" else _powerpoint, [leaves])) if leaves else b""


def _jpeg(picture: bytes) -> tuple[bytes, int, int]:
    image = Image.open(BytesIO(picture)).convert("RGB")
    image.save(data := BytesIO(), "JPEG", quality=85, optimize=True)
    return data.getvalue(), image.width, image.height


def _pdf(leaves: Sequence[_Leaf]) -> bytes:
    """Written out here, because PDFium would need a font for every script, and dates each file."""
    objects = [b"<</Type/Catalog/Pages 2 0 R>>", b"", _FONT.encode(), _stream("", _TO_UNICODE.encode())]
    pages = []
    for leaf in leaves:
        height, resources, drawing = PAGE_WIDTH * 9 // 16, "/Font<</F 3 0 R>>", ""
        if leaf.picture:
            data, wide, tall = _jpeg(leaf.picture)
            keys = f"/Subtype/Image/Width {wide}/Height {tall}/ColorSpace/DeviceRGB/BitsPerComponent 8"
            objects.append(_stream(f"{keys}/Filter/DCTDecode", data))
            height = PAGE_WIDTH * tall // wide
            resources += f"/XObject<</P {len(objects)} 0 R>>"
            drawing = f"q {PAGE_WIDTH} 0 0 {height} 0 0 cm /P Do Q\n"
        objects.append(_stream("", (drawing + _unseen_text(leaf.text, height)).encode()))
        page = f"/MediaBox[0 0 {PAGE_WIDTH} {height}]/Resources<<{resources}>>/Contents {len(objects)} 0 R"
        objects.append(f"<</Type/Page/Parent 2 0 R{page}>>".encode())
        pages.append(f"{len(objects)} 0 R")
    objects[1] = f"<</Type/Pages/Count {len(pages)}/Kids[{' '.join(pages)}]>>".encode()
    body, table = bytearray(b"%PDF-1.4\n%\xe2\xe3\xcf\xd3\n"), "0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += b"%d 0 obj\n%b\nendobj\n" % (number, content)
    size = len(objects) + 1
    ending = f"xref\n0 {size}\n{table}trailer\n<</Size {size}/Root 1 0 R>>\nstartxref\n{len(body)}\n%%EOF\n"
    return bytes(body) + ending.encode()


def _stream(keys: str, data: bytes) -> bytes:
    return b"<<%b/Length %d>>\nstream\n%b\nendstream" % (keys.encode(), len(data), data)


def _unseen_text(text: str, height: int) -> str:
    """For search and screen readers."""
    lines = text.splitlines() or [""]
    size = min(height / (1.5 * len(lines) + 3), 1.8 * PAGE_WIDTH / max(60, *map(len, lines)))
    shown = "".join(f"<{line.encode('utf-16-be').hex()}> ' " for line in lines)
    return f"BT 3 Tr /F {size:.2f} Tf {1.5 * size:.2f} TL 40 {height - size:.2f} Td {shown}ET"


def _powerpoint(leaves: Sequence[_Leaf]) -> bytes:
    presentation = Presentation()
    if leaves[0].picture:
        wide, tall = Image.open(BytesIO(leaves[0].picture)).size
        presentation.slide_height = Pt(540)
        presentation.slide_width = Pt(540 * wide // tall)
    for leaf in leaves:
        _add_slide(presentation, leaf)
    package = presentation.part.package
    for key, relation in list(package._rels.items()):
        if "/metadata/" in relation.reltype or relation.reltype.endswith("-properties"):
            package.drop_rel(key)  # The template's author, dates and thumbnail.
    presentation.save(dated := BytesIO())
    with zipfile.ZipFile(dated) as source, zipfile.ZipFile(undated := BytesIO(), "w") as target:
        for name in source.namelist():
            target.writestr(zipfile.ZipInfo(name), source.read(name), zipfile.ZIP_DEFLATED)
    return undated.getvalue()


def _add_slide(presentation: Any, leaf: _Leaf) -> None:
    """Its text, which the outline view and search find, and over that its picture."""
    slide = presentation.slides.add_slide(presentation.slide_layouts[1])
    lines = leaf.text.splitlines()
    in_title = next((count for count in range(4) if leaf.title in join(lines[:count])), 0)
    title, body = slide.placeholders
    title.text, body.text = leaf.title, "\n".join(lines[in_title:])
    for paragraph in body.text_frame.paragraphs:
        paragraph.font.size = Pt(min(24, max(6, 240 // (len(lines) + 1))))
    if leaf.picture:
        data, wide, tall = _jpeg(leaf.picture)
        width, height = presentation.slide_width, presentation.slide_height
        scale = min(width / wide, height / tall)
        left, top = round((width - scale * wide) / 2), round((height - scale * tall) / 2)
        for shape in (title, body):
            shape.left, shape.top, shape.width, shape.height = left, top, width - 2 * left, height - 2 * top
        slide.shapes.add_picture(BytesIO(data), left, top, width - 2 * left, height - 2 * top)
