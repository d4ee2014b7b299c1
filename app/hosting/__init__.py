"""What it takes to run a site for others: its address, its backups, its service files and the doctor."""
