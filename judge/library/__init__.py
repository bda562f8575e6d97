"""Everything that a reader sees: the shipped content, with the user's own books laid over it."""
