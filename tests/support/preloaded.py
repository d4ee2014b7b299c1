"""What every forked server finds already imported, read and compiled."""

import gc
import importlib
import pkgutil

from app.web import api, pages
from app.web.http.warming import game_parts, import_late_libraries, page_parts

for name in ("app.cli.serve", "aiosqlite", "sqlalchemy.dialects.postgresql", "tests.support.forking"):
    importlib.import_module(name)
for package in (api, pages):
    for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
        importlib.import_module(module.name)
list(page_parts())
list(game_parts())
import_late_libraries()
gc.freeze()  # a collection in a child would copy every page that it shares with this process
