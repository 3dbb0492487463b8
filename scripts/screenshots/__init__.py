"""Playing each flow at the practice table, and photographing it at phone width."""
