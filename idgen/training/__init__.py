"""Libraries and encoders from labelled corpora."""
