"""Tests that need the sandbox. They are a package, so that it stops after the last of them."""
