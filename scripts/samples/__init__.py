"""The procedural animation behind scripts/make-samples."""
