"""What lexapp refuses to read. docs/formats.md states the same figures."""

MIB = 1 << 20
UPLOAD_BYTES = 512 * MIB
UPLOAD_FILES = 500
TEXT_BYTES = 1024 * MIB
TABLE_BYTES = 256 * MIB
ARCHIVE_BYTES = 4096 * MIB
ARCHIVE_MEMBERS = 100_000
SENTENCE_TOKENS = 5_000
