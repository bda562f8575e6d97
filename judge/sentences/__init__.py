"""From a typed sentence to the questions that it may ask and the facts that it states. Cues are content."""
