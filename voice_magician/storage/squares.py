"""A square to take home: large print, and plain text for a braille display."""

from contextlib import suppress
from itertools import count
from pathlib import Path

from voice_magician.errors import MagicianError
from voice_magician.magic import square
from voice_magician.magic.square import Square
from voice_magician.storage import home

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
  body {{ font: bold 28pt/1.4 Verdana, Arial, sans-serif; color: #000; background: #fff; margin: 1em; }}
  h1 {{ font-size: 1.2em; }}
  table {{ border-collapse: collapse; font-size: 1.7em; }}
  td {{ border: 4px solid; padding: .3em .45em; text-align: center; }}
</style>
<main>
<h1 id="title">{title}</h1>
<table aria-labelledby="title">
{rows}
</table>
<p>{claim}</p>
</main>
</html>
"""


def save(cells: Square) -> Path:
    """Writes NAME.html and NAME.txt, beside any saved before, and gives the first."""
    total, rows = square.line_sum(cells, "row one"), square.rows(cells)
    title, claim = f"Magic square for {total}", f"Rows, columns and diagonals make {total}."
    # No line passes the 40 cells of a common braille display, and none is padded.
    text = "\n".join(
        [title, *(f"Row {n}: {' '.join(map(str, row))}" for n, row in enumerate(rows, 1)), claim, ""]
    )
    table = "\n".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    folder = home.saved_squares()
    begun: tuple[Path, ...] = ()
    try:
        home.make(folder)
        pages = (folder / f"magic-square-{total}{f'-{copy}' if copy > 1 else ''}.html" for copy in count(1))
        page = next(page for page in pages if not page.exists() and not page.with_suffix(".txt").exists())
        begun = (page, page.with_suffix(".txt"))
        page.write_text(_PAGE.format(title=title, rows=table, claim=claim), encoding="utf-8")
        page.with_suffix(".txt").write_text(text, encoding="ascii")
    except OSError as error:
        for unfinished in begun:
            with suppress(OSError):
                unfinished.unlink()
        raise MagicianError(f"I could not save the square in {folder}: {error.strerror}.") from error
    return page
