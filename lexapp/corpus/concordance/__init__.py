"""Corpus lines that show a candidate or a lemma in use."""
