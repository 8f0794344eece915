"""A certification for people to read: as text, as a JSON row and as a picture."""
