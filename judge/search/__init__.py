"""Full-text search over rules, FAQ entries and glossary terms."""
