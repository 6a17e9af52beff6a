"""Data folders of every released format."""
