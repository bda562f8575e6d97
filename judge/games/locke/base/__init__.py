"""What each secret base card does to a player on it (chapter 4): one function per card."""
