"""What lexapp refuses to read. docs/formats.md states the same figures."""

MIB = 1 << 20

UPLOAD_BYTES = 512 * MIB
UPLOAD_FILES = 500
TEXT_BYTES = 1024 * MIB
TABLE_BYTES = 256 * MIB
LINE_BYTES = 16 * MIB
"""Also for a sentence of CoNLL-U, a row of a workbook and a record in XML."""
TEXT_LINES = 10_000_000
TOKEN_LINES = 60_000_000
TABLE_ROWS = 5_000_000
TABLE_COLUMNS = 200_000
TABLE_CELLS = 20_000_000
RECORD_TAGS = 200_000
ARCHIVE_BYTES = 4096 * MIB
ARCHIVE_MEMBERS = 100_000
SENTENCE_TOKENS = 5_000
SENTENCE_CHARACTERS = 100_000
JUDGEMENT_LABELS = 200
# Items × annotators, and likewise the confusion matrices of all pairs of annotators.
AGREEMENT_CELLS = 100_000_000

SENTENCE_TOO_LONG = f"the sentence is longer than the limit of {SENTENCE_TOKENS:,} words"
TOO_MANY_CELLS = f"has more than the limit of {TABLE_CELLS:,} cells; split it"
TOO_MANY_ROWS = f"has more than the limit of {TABLE_ROWS:,} rows; split it"
