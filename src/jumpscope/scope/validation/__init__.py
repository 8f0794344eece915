"""Can this judge be trusted? It codes trials whose right codes are known by construction."""
