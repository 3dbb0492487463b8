"""One function for each thing a user can do: load, check who may, apply the rules, save."""
