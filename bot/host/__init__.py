"""The process: settings, logs, start and stop, tidying, the worker and the command line."""
