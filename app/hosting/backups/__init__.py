"""Backups as an operator knows them: saved to a file, made every night, and reported on."""

from app.hosting.backups.state import Backup, BackupState, Failure, backup_state

__all__ = ["Backup", "BackupState", "Failure", "backup_state"]
