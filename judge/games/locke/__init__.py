"""超人ロック, KMC edition."""

MOMENTS = ("victory", "checks", "base", "conduct", "ending")
