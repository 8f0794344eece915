"""Judge-free measures of register: does a text sound like its framing, and like its twin?

surface (one text against another) and space (one pair's prose) feed scoring, which feeds tables.
"""
