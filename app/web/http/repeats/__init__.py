"""An answer may be lost, or dropped by a second tap. No route has to think of that: see docs/forms.md."""
