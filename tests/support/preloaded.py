"""What every forked server finds already imported."""

import importlib
import pkgutil

from app.games import all_games
from app.web import api, pages

for name in ("app.cli.serve", "aiosqlite", "sqlalchemy.dialects.postgresql", "tests.support.forking"):
    importlib.import_module(name)
for package in (api, pages):
    for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
        importlib.import_module(module.name)
all_games()
