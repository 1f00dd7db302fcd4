"""Holds a live cluster to its plan."""
