"""The room as a state machine. Pure: no I/O, no clock, no asyncio."""
