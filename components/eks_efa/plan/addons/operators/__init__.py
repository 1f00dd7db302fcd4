"""Operators for jobs that a plain Job cannot run. To add one, give it a key and a row in `charts`."""
