"""Additions to the `metrics` key."""

from tests.released.correction import Correction

CORRECTIONS = [
    Correction(
        "*", "ConfigMap::efa_exporters_alerts", "data.*", "It has JobStalled and the recording rules."
    ),
    Correction("*", "ConfigMap::efa_exporters_dashboard", "added", "The dashboard is new."),
]
