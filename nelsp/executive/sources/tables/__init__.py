"""Reads CSV, TSV and XLSX files into named rows and typed columns."""
