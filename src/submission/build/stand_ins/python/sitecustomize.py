"""Offers the stand-in modules, behind any real ones."""

import importlib
import os
import sys

# These take any machine that has msvcrt for Windows, so they must look before there is one.
for name in ("subprocess", "getpass"):
    importlib.import_module(name)

sys.path.append(os.path.join(os.path.dirname(__file__), "modules"))
