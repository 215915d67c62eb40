"""The two stores. Both implement `engine.ports.store.Store` and pass one contract suite."""
