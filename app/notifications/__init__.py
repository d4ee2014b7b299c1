"""Notifications by Web Push: who has asked for them, what they say, and their sending."""
