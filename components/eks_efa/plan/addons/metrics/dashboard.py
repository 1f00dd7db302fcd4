"""The Grafana dashboard: what the paid nodes do, beside EFA traffic and GPU errors."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

_DATASOURCE = {"type": "prometheus", "uid": "${datasource}"}
_GROUPS = '{node_group=~"$node_group"}'
_STATE_COLORS = {"working": "green", "stalled": "red", "idle": "yellow"}
_EFA_ERRORS = ("rx_drops", "retrans_timeout_events", "unresponsive_remote_events")
_COLUMNS, _WIDTH, _HEIGHT = 2, 12, 8  # Grafana's grid is 24 wide.


class _Panel(NamedTuple):
    title: str
    description: str
    unit: str
    queries: Mapping[str, str]  # By their legends.
    type: str = "timeseries"


def _rate(counter: str) -> str:
    return f"sum by (node) (rate({counter}{_GROUPS}[$__rate_interval]))"


_NODES = f"sum by (state) (eks_efa:node_state{_GROUPS})"
_PANELS = (
    _Panel(
        "Node-hours",
        "The hours of nodes with GPUs or Neuron devices in the chosen time range.",
        "none",
        {"{{state}}": f"sum_over_time({_NODES}[$__range:1m]) / 60"},
        type="stat",
    ),
    _Panel("Nodes", "A stalled node's GPUs are busy, but touch no memory.", "none", {"{{state}}": _NODES}),
    _Panel(
        "GPU use",
        "It stays at 100% in a hang.",
        "percent",
        {"{{node}}": f"avg by (node) (DCGM_FI_DEV_GPU_UTIL{_GROUPS})"},
    ),
    _Panel(
        "GPU memory activity",
        "It falls to 0% in a hang.",
        "percent",
        {"{{node}}": f"avg by (node) (DCGM_FI_DEV_MEM_COPY_UTIL{_GROUPS})"},
    ),
    _Panel(
        "EFA and IP traffic sent",
        "A job that is busy on IP and not on EFA has fallen back to TCP.",
        "Bps",
        {"{{node}} EFA": _rate("node_amazonefa_tx_bytes"), "{{node}} IP": _rate("eks_efa_ip_tx_bytes")},
    ),
    _Panel(
        "EFA retransmissions and errors",
        "Each per second.",
        "cps",
        {f"{{{{node}}}} {name}": _rate(f"node_amazonefa_{name}") for name in ("retrans_pkts", *_EFA_ERRORS)},
    ),
    _Panel(
        "GPU XID errors",
        "The count in the last 10 minutes. A program's own faults, such as 13 and 31, are among them.",
        "none",
        {"{{node}} XID {{xid}}": f"sum by (node, xid) (DCGM_EXP_XID_ERRORS_COUNT{_GROUPS}) > 0"},
    ),
    _Panel(
        "GPU uncorrectable ECC errors",
        "The count since the driver loaded.",
        "none",
        {"{{node}} GPU {{gpu}}": f"max by (node, gpu) (DCGM_FI_DEV_ECC_DBE_VOL_TOTAL{_GROUPS}) > 0"},
    ),
)


def dashboard() -> dict[str, Any]:
    """In Grafana's JSON model."""
    node_group = {
        "name": "node_group",
        "label": "Node group",
        "type": "query",
        "datasource": _DATASOURCE,
        "query": "label_values(up, node_group)",
        "refresh": 2,  # When the time range changes.
        "multi": True,
        "includeAll": True,
        "allValue": ".*",  # It also matches series that lack the label.
    }
    datasource = {"name": "datasource", "label": "Prometheus", "type": "datasource", "query": "prometheus"}
    return {
        "uid": "eks-efa",
        "title": "eks-efa",
        "schemaVersion": 39,
        "time": {"from": "now-24h", "to": "now"},
        "templating": {"list": [datasource, node_group]},
        "panels": [_panel(index, panel) for index, panel in enumerate(_PANELS)],
    }


def _panel(index: int, panel: _Panel) -> dict[str, Any]:
    row, column = divmod(index, _COLUMNS)
    colors = [
        {
            "matcher": {"id": "byName", "options": state},
            "properties": [{"id": "color", "value": {"mode": "fixed", "fixedColor": color}}],
        }
        for state, color in _STATE_COLORS.items()
        if "{{state}}" in panel.queries
    ]
    return {
        "id": index + 1,
        "type": panel.type,
        "title": panel.title,
        "description": panel.description,
        "gridPos": {"x": column * _WIDTH, "y": row * _HEIGHT, "w": _WIDTH, "h": _HEIGHT},
        "datasource": _DATASOURCE,
        "fieldConfig": {"defaults": {"unit": panel.unit, "min": 0}, "overrides": colors},
        "targets": [
            {
                "refId": chr(ord("A") + at),
                "expr": query,
                "legendFormat": legend,
                "instant": panel.type == "stat",
            }
            for at, (legend, query) in enumerate(panel.queries.items())
        ],
    }
