"""The sounds of Windows, in silence."""

MB_OK = SND_ASYNC = SND_ALIAS = SND_FILENAME = SND_LOOP = SND_PURGE = 0


def _silence(*_arguments: object, **_options: object) -> None:
    pass


Beep = MessageBeep = PlaySound = _silence
