"""Reads text files and workbooks into tables of text. The SQL in macros/inputs maps columns and parses values."""

from regulars.ingestion.inputs import read_inputs

__all__ = ["read_inputs"]
