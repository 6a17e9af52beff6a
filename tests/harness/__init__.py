"""Servers and clients for the tests that drive Sapwood from outside."""
