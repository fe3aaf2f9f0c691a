"""The database as it stands, which may be older than this lexapp's models."""

from collections.abc import Iterable

from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

Migration = tuple[str, str]


class Schema:
    def __init__(self, migrations: Iterable[Migration] | None = None) -> None:
        """After these migrations; by default, after those that the database has had."""
        self._loader = MigrationLoader(connection)
        self.migrations = set(self._loader.applied_migrations if migrations is None else migrations)

    @property
    def is_newer(self) -> bool:
        known = self._loader.disk_migrations
        replaced = {tuple(old) for migration in known.values() for old in migration.replaces}
        return bool(self.migrations - set(known) - replaced)

    @property
    def is_current(self) -> bool:
        return self.migrations.issuperset(self._loader.graph.nodes)

    def tables(self) -> dict[str, type[Model]]:
        state = self._loader.project_state(self._nodes())
        return {model._meta.db_table: model for model in state.apps.get_models(include_auto_created=True)}

    def build(self) -> None:
        """Gives a database without data this schema, whatever it had before."""
        present = Schema()
        if present.migrations - self.migrations:
            present._drop()
        MigrationExecutor(connection).migrate(self._nodes())

    def _drop(self) -> None:
        """Not every migration can be reversed."""
        with connection.schema_editor() as editor:
            for model in self.tables().values():
                if not model._meta.auto_created:
                    editor.delete_model(model)
            MigrationRecorder(connection).flush()

    def _nodes(self) -> list[Migration]:
        """The last migration of each app."""
        graph = self._loader.graph
        nodes = self.migrations.intersection(graph.nodes)
        earlier = {
            parent.key for node in nodes for parent in graph.node_map[node].parents if parent[0] == node[0]
        }
        return sorted(nodes - earlier)
