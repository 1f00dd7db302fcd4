"""Facts on instance types, zones and regions, bundled so that a plan needs no network."""
