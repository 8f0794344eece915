"""Translation that is checked: ask for the pin, look for it, and ask again if it is wrong."""
