"""The program of the node watcher's pod. `status` shares its reading of why a pod ended."""
