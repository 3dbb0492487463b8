"""Speed, measured on the loopback stand-in. docs/speed.md has the figures and the method."""
