"""The tag sets of TreeTagger's English, German and French parameter files, in Universal Dependencies."""

PARTICLE_TAGS = {"de": {"PTKVZ"}, "en": {"RP"}}
