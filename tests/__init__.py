"""The tests, as a package: the name `sandbox` alone is taken."""
