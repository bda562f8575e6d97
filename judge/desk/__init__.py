"""The translator's desk: editing, reviewing and exchanging the content, and the accounts that may."""
