"""From characters to sentences and terms."""
