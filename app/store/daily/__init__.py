"""The daily deal: each day's deals, and people's tries at them."""
