"""The templates of the page and of its figures."""

import jinja2

TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("genelore.report"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters["thousands"] = "{:,.0f}".format
TEMPLATES.filters["percent"] = "{:.0%}".format
