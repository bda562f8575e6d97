"""One module per question, each with its `QUESTION`."""
