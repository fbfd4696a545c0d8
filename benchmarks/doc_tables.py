"""Fills the docs' tables from `results/benchmarks/`, so that no figure is typed: `make reference`.

A table stands between `<!-- figures: {table: NAME, ...} -->` and `<!-- end -->`. The YAML in the first
comment holds the arguments of `markdown_table`.
"""

import re
from pathlib import Path
from typing import Literal

import pandas as pd
import yaml

from genelore.pipeline_files import PIPELINE
from genelore.tsv import read_result

BLOCK = re.compile(r"(<!-- figures: (.*?) -->\n).*?(<!-- end -->)", re.DOTALL)
EMPTY_BRACKETS = re.compile(r" [(\[](nan(\W+nan)?)?[)\]]")


def markdown_table(
    table: str,
    show: dict[str, str],
    where: str = "",
    columns: str = "",
    cell: str = "",
    mean: Literal["", "below", "only"] = "",
    names: dict[str, str] | None = None,
) -> str:
    """`show` maps headings to format strings over the rows that pass the query `where`.

    With `columns`, each value of that column adds a heading, filled by the format string `cell`.
    `mean` puts a row of the numbers' means below the others, or in their place.
    `names` gives plain words for values such as a method's name.
    """
    rows = read_result(PIPELINE / "results" / "benchmarks" / f"{table}.tsv")
    rows = rows.query(where) if where else rows
    rows = rows.replace(names or {})
    if mean:
        texts = dict.fromkeys(rows.select_dtypes(exclude="number"), "mean")
        means = rows.drop(columns=rows.filter(regex="(low|high)$").columns).mean(numeric_only=True)
        rows = pd.concat([rows, pd.DataFrame([texts | means.to_dict()])], ignore_index=True)
        rows = rows.tail(1) if mean == "only" else rows
    shown = pd.DataFrame({heading: _formatted(rows, template) for heading, template in show.items()})
    if columns:
        cells = shown.assign(heading=rows[columns].to_numpy(), cell=_formatted(rows, cell))
        spread = cells.pivot(index=list(show), columns="heading", values="cell")[cells["heading"].unique()]
        shown = shown.drop_duplicates().join(spread, on=list(show)).fillna("")
    lines = [list(shown), ["---"] * shown.shape[1], *shown.to_numpy().tolist()]
    return "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)


def _formatted(rows: pd.DataFrame, template: str) -> list[str]:
    texts = (EMPTY_BRACKETS.sub("", template.format(**row)) for _, row in rows.iterrows())
    return [re.sub(r"\bnan\b", "NA", text) for text in texts]


def filled_pages() -> dict[Path, str]:
    pages = [PIPELINE / "README.md", *sorted((PIPELINE / "docs").glob("*.md"))]
    return {
        page: BLOCK.sub(lambda m: f"{m[1]}{markdown_table(**yaml.safe_load(m[2]))}{m[3]}", page.read_text())
        for page in pages
    }


if __name__ == "__main__":
    for path, text in filled_pages().items():
        if path.read_text() != text:
            path.write_text(text)
