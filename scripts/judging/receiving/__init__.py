"""From a message of Competitive Companion to a problem file and its samples."""
