"""Running a site: its operators, who may come in, blocks and reports."""
