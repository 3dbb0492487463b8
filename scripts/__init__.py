"""Tools for whoever works on Lockwright. They are not installed with it."""
