"""A report as one HTML file that needs no network."""

from jumpscope.report.page.entries import Entries
from jumpscope.report.page.writing import write_page

__all__ = ["Entries", "write_page"]
