"""Run programs under limits, and measure them. This returns facts, and knows no verdict."""
