"""Do a scope run's judges agree, with each other and with people who code a blind sample?"""
