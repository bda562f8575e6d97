"""Making a game at the desk. It is an added game like any other, whose files the forms write."""
