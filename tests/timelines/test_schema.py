import importlib
import pkgutil

from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from timelines import store
from timelines.store.schema import metadata


def test_the_migrations_make_the_tables_that_the_code_expects(any_store_service):
    for module in pkgutil.iter_modules(store.__path__):
        importlib.import_module(f"{store.__name__}.{module.name}")
    with any_store_service.database.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
