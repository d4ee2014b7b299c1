"""The database: tables, queries and the journal. Nothing here knows the rules of a game or a room."""
