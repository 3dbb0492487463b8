"""Released functions whose arguments have changed, as thin wrappers over the new code. _moved.py names each."""
