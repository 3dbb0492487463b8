"""Lockwright: lockpicking games for Discord."""

from bot import _importer

_importer.install()
