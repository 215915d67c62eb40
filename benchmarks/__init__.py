"""What duelbot costs and how fast it is. `make bench` runs it all, and docs/performance.md explains it."""
