"""The files of fieldworkers: interlinear text, dictionaries and scripture."""
