"""Each module has `cases(site)`. It may have `seed(rows)`, and `settings(folder)` for its server."""
