"""Speed and quality, as ratios measured in one run. docs/figures.md has the method and the latest results."""
