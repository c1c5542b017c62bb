"""Print results and totals, and save what is too long to print. No verdict is decided here."""
