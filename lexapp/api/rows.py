"""A database row in a reply. `Meta.help` explains its fields."""

from typing import Any

from rest_framework import serializers


class RowSerializer(serializers.ModelSerializer):
    def get_extra_kwargs(self) -> dict[str, Any]:
        meta: Any = self.Meta
        explained = {name: {"help_text": text} for name, text in getattr(meta, "help", {}).items()}
        return {name: {"read_only": True, **explained.get(name, {})} for name in meta.fields}
