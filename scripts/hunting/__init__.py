"""The hunt for wrong marks. docs/hunt.md describes it."""
