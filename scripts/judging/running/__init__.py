"""A Program under Limits: processes, time and memory."""
