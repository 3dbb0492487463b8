"""The bot with no catalogues, to measure the memory of the one that has them against."""

import sys
from unittest.mock import patch

from bot.host.cli import main

if __name__ == "__main__":
    with patch("bot.host.services.load_languages", dict):
        sys.exit(main())
