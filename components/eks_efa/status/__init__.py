"""Says what state jobs and node groups are in, why, and what to do. Only `snapshot` reads the cluster."""
