"""A loopback stand-in for Discord's gateway and REST API, which drives the real bot process and injects faults."""
