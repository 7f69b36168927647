"""Training an encoder for coreference. Only this folder imports PyTorch."""
