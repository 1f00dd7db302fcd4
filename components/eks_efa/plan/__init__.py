"""Pure functions from a spec and facts to every decision and every finding."""
