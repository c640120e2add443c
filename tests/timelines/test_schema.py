import importlib
import pkgutil

from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from timelines import store
from timelines.store import search_index
from timelines.store.schema import metadata


def test_the_migrations_make_the_tables_that_the_code_expects(any_store_service):
    for module in pkgutil.iter_modules(store.__path__):
        importlib.import_module(f"{store.__name__}.{module.name}")
    with any_store_service.database.read() as connection:
        # The index of words differs from store to store. The tests of search hold it true.
        options = {"include_name": lambda name, *_: not str(name).startswith(search_index.PREFIX)}
        context = MigrationContext.configure(connection, opts=options)
        assert compare_metadata(context, metadata) == []
