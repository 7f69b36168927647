"""What any program needs: files, processes, decoding and storage."""
