"""From text to mentions: parsing, detection, attributes, quotes and speakers."""
