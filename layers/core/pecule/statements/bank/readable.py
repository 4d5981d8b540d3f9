"""The bank files that are read. It imports nothing, so that a command's help can list them."""

READABLE_FORMATS = ("PDF", "CSV", "TSV", "xlsx", "xls", "ods", "OFX", "QFX", "OFC", "QIF", "CAMT", "MT940", "CFONB 120")
