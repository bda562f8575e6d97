"""The games that a club adds: folders of texts and data, with no code. Any of them may be a stranger's."""
