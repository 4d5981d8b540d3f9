"""The process that opens PDFs: it answers each document with its pages' lines of words.

It is run by its path and imports nothing of Pécule, so that it starts quickly.
"""

import ctypes
import json
import math
import sys
from collections import Counter
from statistics import median
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

# In points: an amount may sit a little off its line.
_SAME_LINE = 2.5
_A4_WIDTH = 595
# In points: no title's glyph is as large. Height alone would not tell, since some fonts overstate theirs.
_WATERMARK_WIDTH = 12
_WATERMARK_HEIGHT = 40
# In widths of the line's usual glyph. A space is about half of one.
_WORD_GAP = 0.3
_TURNS = {0: (1, 0), 90: (0, 1), 180: (-1, 0), 270: (0, -1)}


class Glyph(NamedTuple):
    # Down the page, along its text's own direction.
    y: float
    left: float
    right: float
    text: str
    after_space: bool


def serve(memory: int, max_pages: int, max_glyphs: int) -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    while size := sys.stdin.buffer.readline():
        print(json.dumps(_answer(sys.stdin.buffer.read(int(size)), max_pages, max_glyphs)), flush=True)


def _answer(data: bytes, max_pages: int, max_glyphs: int) -> dict[str, Any]:
    try:
        document = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        is_locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        return {"refusal": "locked" if is_locked else "damaged"}
    try:
        if len(document) > max_pages:
            return {"refusal": "pages"}
        pages, glyphs = [], 0
        for page in document:
            text = page.get_textpage()
            glyphs += text.count_chars()
            if glyphs > max_glyphs:
                return {"refusal": "glyphs"}
            pages.append(_lines(_upright_glyphs(text, _scale(page))))
            page.close()
        return {"pages": pages}
    except pypdfium2.PdfiumError:
        return {"refusal": "damaged"}
    finally:
        document.close()


def _scale(page: Any) -> float:
    """Distances are judged on a sheet of A4, and some pages are a much larger or smaller picture of one."""
    short_side = max(float(min(page.get_size())), 1)
    return 1 if 0.7 < short_side / _A4_WIDTH < 1.2 else _A4_WIDTH / short_side


def _upright_glyphs(text: Any, scale: float) -> list[Glyph]:
    """Those that run in the page's main direction: margins and watermarks hold others."""
    by_angle: dict[int, list[Glyph]] = {angle: [] for angle in _TURNS}
    handle, matrix, box = text.raw, raw.FS_MATRIX(), raw.FS_RECTF()
    x, y = ctypes.c_double(), ctypes.c_double()
    after_space = False
    for index in range(text.count_chars()):
        character = chr(min(raw.FPDFText_GetUnicode(handle, index), sys.maxunicode))
        if character.isspace():
            # pdfium invents spaces between glyphs that were placed one by one.
            after_space = after_space or not raw.FPDFText_IsGenerated(handle, index)
            continue
        raw.FPDFText_GetMatrix(handle, index, matrix)
        angle = math.degrees(math.atan2(matrix.b, matrix.a))
        if math.isfinite(angle) and (turn := _TURNS.get(round(angle) % 360)):
            raw.FPDFText_GetLooseCharBox(handle, index, box)
            raw.FPDFText_GetCharOrigin(handle, index, x, y)
            cos, sin = turn[0] * scale, turn[1] * scale
            ends = box.left * cos + box.bottom * sin, box.right * cos + box.top * sin
            # pdfium marks a hyphen that ends a line with this code.
            character = character.replace("\x02", "-")
            glyph = Glyph(x.value * sin - y.value * cos, min(ends), max(ends), character, after_space)
            if glyph.right - glyph.left < _WATERMARK_WIDTH or (box.top - box.bottom) * scale < _WATERMARK_HEIGHT:
                by_angle[round(angle) % 360].append(glyph)
        after_space = False
    return max(by_angle.values(), key=len)


def _lines(glyphs: list[Glyph]) -> list[tuple[float, float, list[tuple[str, float, float]]]]:
    groups: list[list[Glyph]] = []
    for glyph in sorted(glyphs):
        if groups and glyph.y - groups[-1][0].y <= _SAME_LINE:
            groups[-1].append(glyph)
        else:
            groups.append([glyph])
    lines = []
    for group in groups:
        width = max(median(glyph.right - glyph.left for glyph in group), 1)
        baseline = Counter(glyph.y for glyph in group).most_common(1)[0][0]
        lines.append((baseline, width, _words(sorted(group, key=lambda glyph: glyph.left), width)))
    return lines


def _words(glyphs: list[Glyph], width: float) -> list[tuple[str, float, float]]:
    words: list[tuple[str, float, float]] = []
    previous = None
    for glyph in glyphs:
        # Bold type can be the same glyph printed twice.
        if previous and previous.text == glyph.text and glyph.left - previous.left < (glyph.right - glyph.left) / 3:
            continue
        if previous and not glyph.after_space and glyph.left - previous.right <= _WORD_GAP * width:
            text, left, _ = words[-1]
            words[-1] = (text + glyph.text, left, glyph.right)
        else:
            words.append((glyph.text, glyph.left, glyph.right))
        previous = glyph
    return words
