"""Several communities in one league, and several accounts behind one player."""
