"""Offers the stand-ins that TICTAC_STAND_INS names."""

import importlib
import os
import sys
import time
from _thread import get_ident


def offer_modules() -> None:
    """They come behind any real ones."""
    # These take any machine that has msvcrt for Windows, so they must look before there is one.
    for name in ("subprocess", "getpass"):
        importlib.import_module(name)
    sys.path.append(os.path.join(os.path.dirname(__file__), "modules"))


class Pauses:
    """Stands in for time.sleep, by the rule in pauses.rs."""

    def __init__(self) -> None:
        self.really_sleep = time.sleep
        # Another thread may be a timer or an animation, which must not race ahead of the game.
        self.main_thread = get_ident()
        self.skipped = 0
        self.skipped_seconds = 0.0

    def __call__(self, seconds: float) -> None:
        if isinstance(seconds, (int, float)) and 0 <= seconds <= 30 and get_ident() == self.main_thread:
            self.skipped += 1
            self.skipped_seconds += seconds
            if self.skipped <= 10_000 and self.skipped_seconds <= 300:
                return
        self.really_sleep(seconds)


WANTED = os.environ.get("TICTAC_STAND_INS", "").split()
if "modules" in WANTED:
    offer_modules()
if "pauses" in WANTED:
    vars(time)["sleep"] = Pauses()
