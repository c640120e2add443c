import importlib
import pkgutil

from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from timelines import store
from timelines.store.archive import search_index
from timelines.store.engine.schema import metadata


def test_the_migrations_make_the_tables_that_the_code_expects(any_store_service):
    for module in pkgutil.walk_packages(store.__path__, f"{store.__name__}."):
        if ".migrations" not in module.name:
            importlib.import_module(module.name)
    with any_store_service.database.read() as connection:
        # The index of words differs from store to store. The tests of search hold it true.
        options = {"include_name": lambda name, *_: not str(name).startswith(search_index.PREFIX)}
        context = MigrationContext.configure(connection, opts=options)
        assert compare_metadata(context, metadata) == []
