"""Forms, sheets and charts, made ready for a template."""
