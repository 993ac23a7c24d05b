"""The dictionaries that FLEx, ELAN, WeSay and Toolbox write."""
