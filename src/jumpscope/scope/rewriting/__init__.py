"""The scope experiment: rewrite each statement both ways, look for the pin, and judge blind."""
