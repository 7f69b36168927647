"""Many documents, from files to files: in input order, on any number of workers, and resumable."""
