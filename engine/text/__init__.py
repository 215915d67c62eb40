"""What is read and written: messages, names as people type them, and refusals."""
