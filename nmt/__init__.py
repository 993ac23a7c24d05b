"""Translation engines, each in a folder of its own behind the protocol in `engine.py`."""
