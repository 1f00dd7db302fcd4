"""Creates a job in a cluster, and waits for its end."""
