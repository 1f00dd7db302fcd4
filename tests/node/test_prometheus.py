"""A real Prometheus reads our EFA exporter, and evaluates the rules and the dashboard on made-up history."""

import json
import os
import re
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, suppress
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import requests
import yaml

from sandbox.processes import free_ports, running, wait_for
from tests.helpers import ROOT, cluster, env_of, group, plan_of

OBJECTS = plan_of(cluster(group(), metrics={"exporters": True})).addons[-1].objects
RULES = OBJECTS["alerts"]["data"]["alerts.yaml"]
# An alert's `for` runs on the clock, and not on the history. Here each minute of it takes 0.1 s.
QUICK_RULES = re.sub(r"\bfor: (\d+)m\b", r"for: \g<1>00ms", RULES)
DASHBOARD = json.loads(OBJECTS["dashboard"]["data"]["eks-efa.json"])
# Outside a cluster it finds nothing, but Prometheus does not start if it is malformed.
MANUALS_JOB = yaml.safe_load(
    re.search("```yml\n(.*?)```", (ROOT / "docs/metrics.md").read_text(), re.DOTALL)[1]
)
MINUTES = range(-40, 9)  # Prometheus takes samples up to an hour old, and ten minutes ahead.


def constant(value, until=MINUTES.stop):
    return lambda minute: value if minute <= until else None


def step(before, after, at):
    return lambda minute: before if minute < at else after


def per_second(rate):
    return lambda minute: rate * 60 * (minute - min(MINUTES))


def gpu(index=0, **fields):
    return {f'DCGM_FI_{name}{{gpu="{index}",NODE}}': values for name, values in fields.items()}


def xid(code, values):
    return {f'DCGM_EXP_XID_ERRORS_COUNT{{gpu="0",xid="{code}",NODE}}': values}


def neuron(utilization=None, corrected=0, uncorrected=0):
    series = {
        'hardware_ecc_events_total{event_type="mem_ecc_corrected",NODE}': step(0, corrected, -5),
        'hardware_ecc_events_total{event_type="mem_ecc_uncorrected",NODE}': step(0, uncorrected, -5),
    }
    return series | {'neuroncore_utilization_ratio{neuroncore="0",NODE}': constant(utilization)}


def traffic(efa, ip_in, ip_out):
    rates = {"node_amazonefa_tx_bytes": efa, "eks_efa_ip_rx_bytes": ip_in, "eks_efa_ip_tx_bytes": ip_out}
    return {f"{name}{{NODE}}": per_second(rate) for name, rate in rates.items()}


def rebooted(before, after):
    """A node's series, whose exporter comes back under another IP address."""

    def at(address, series):
        return {name.replace("NODE", f'instance="{address}",NODE'): values for name, values in series.items()}

    old = {name: constant(value, until=-16) for name, value in before.items()}
    new = {name: step(None, value, -10) for name, value in after.items()}
    return at("old", old) | at("new", new | {"up{NODE}": step(None, int(bool(after)), -10)})


def gpus(count):
    return {f'DCGM_FI_DEV_FB_USED{{gpu="{index}",NODE}}': 9 for index in range(count)}


def efas(count):
    return {"eks_efa_devices{NODE}": count}


def pod(*readings, name="train", first_gpu=0):
    """DCGM's series of one pod. Each reading gives a GPU's use and its memory's use, by the minute."""
    return {
        f'DCGM_FI_DEV_{field}{{gpu="{index}",namespace="team",pod="{name}",NODE}}': (
            lambda minute, reading=reading, at=at: reading(minute)[at]
        )
        for index, reading in enumerate(readings, first_gpu)
        for at, field in enumerate(("GPU_UTIL", "MEM_COPY_UTIL"))
    }


def past(state, start, end):
    """What the rules would have recorded of a node. Its samples have no end marker, so they end with 0."""
    name = f'eks_efa:node_state{{node_group="past",state="{state}",NODE}}'
    return {name: lambda minute: int(start <= minute < end)}


# As measured on an H200, while two ranks trained and while one of them slept in its data loader.
TRAINING, HUNG, IDLE = (lambda minute: (100, 28 + minute % 7)), constant((100, 0)), constant((0, 0))
HANG_START = -20


def from_minute(at, before, after):
    return lambda minute: before(minute) if minute < at else after(minute)


# By node: its series, and the alerts that they must raise.
NODES = {
    "busy": (gpu(DEV_GPU_UTIL=constant(90), DEV_FB_USED=constant(9), DEV_ROW_REMAP_FAILURE=constant(0)), []),
    "fell-off-the-bus": (xid(79, constant(1)), ["GpuXidError"]),
    "program-fault": (xid(31, constant(4)), []),
    "old-xid": (xid(79, step(1, 0, -20)) | gpu(DEV_XID_ERRORS=constant(79)), []),
    "ecc": (gpu(DEV_ECC_DBE_VOL_TOTAL=step(0, 1, -5)), ["GpuUncorrectableEcc"]),
    "ecc-that-ended-the-pod": (
        {'DCGM_FI_DEV_ECC_DBE_VOL_TOTAL{gpu="0",pod="train",NODE}': constant(0, until=-6)}
        | gpu(DEV_ECC_DBE_VOL_TOTAL=step(None, 1, -5)),
        ["GpuUncorrectableEcc"],
    ),
    "old-ecc": (gpu(DEV_ECC_DBE_VOL_TOTAL=step(0, 1, -30)), []),
    "no-spare-rows": (gpu(DEV_ROW_REMAP_FAILURE=constant(1)), ["GpuRowRemapFailed"]),
    "hot": (gpu(DEV_THERMAL_VIOLATION=per_second(1000)), ["GpuThermalThrottling"]),
    "lost-gpu": (gpu(DEV_FB_USED=constant(9)) | gpu(1, DEV_FB_USED=constant(9, until=-15)), ["GpuMissing"]),
    "rebooted-whole": (rebooted(gpus(8) | efas(32), gpus(8) | efas(32)), []),
    "rebooted-short": (rebooted(gpus(8) | efas(32), gpus(7) | efas(31)), ["GpuMissing", "EfaMissing"]),
    "rebooted-with-no-gpu": (rebooted(gpus(8) | efas(32), efas(32)), ["ExporterDown"]),
    "exporter-down": (rebooted(efas(32), {}), ["ExporterDown"]),
    "scaled-down": (gpu(DEV_FB_USED=constant(9, until=-15), DEV_GPU_UTIL=constant(0, until=-15)), []),
    "idle": (gpu(DEV_GPU_UTIL=constant(0)), ["GpuIdle"]),
    "training": (pod(TRAINING, TRAINING), []),
    "hung": (pod(*[from_minute(HANG_START, TRAINING, HUNG)] * 2), ["JobStalled"]),
    "hung-with-the-sleeping-rank": (pod(HUNG, from_minute(-7, TRAINING, IDLE)), ["JobStalled"]),
    "hung-beside-another-job": (pod(HUNG) | pod(TRAINING, name="other", first_gpu=1), ["JobStalled"]),
    "rank-0-evaluates": (pod(TRAINING, HUNG), []),
    "saving": (pod(from_minute(-2, TRAINING, HUNG)), []),
    "recovered": (pod(from_minute(-1, HUNG, TRAINING)), []),
    "idle-with-a-pod": (pod(IDLE), ["GpuIdle"]),
    "serving-lightly": (pod(constant((5, 0))), []),
    "past": (past("working", -38, -20) | past("stalled", -20, -14) | past("idle", -14, -2), []),
    "idle-mig": (gpu(PROF_GR_ENGINE_ACTIVE=constant(0)), ["GpuIdle"]),
    "busy-mig": (gpu(PROF_GR_ENGINE_ACTIVE=constant(0.5)), []),
    "busy-neuron": (neuron(0.8, corrected=5), []),
    "neuron-ecc": (neuron(0.8, uncorrected=1), ["NeuronUncorrectableEcc"]),
    "no-neuron-runtime": (neuron(), ["NeuronIdle"]),
    "few-retransmits": ({"node_amazonefa_retrans_pkts{NODE}": per_second(1)}, []),
    "retransmits": ({"node_amazonefa_retrans_pkts{NODE}": per_second(50)}, ["EfaRetransmitting"]),
    "drops": (
        {
            f"node_amazonefa_{name}{{NODE}}": per_second(5)
            for name in ("rx_drops", "retrans_timeout_events", "unresponsive_remote_events")
        },
        ["EfaErrors"],
    ),
    "lost-efa": ({"eks_efa_devices{NODE}": step(32, 31, -10)}, ["EfaMissing"]),
    "on-tcp": (traffic(0, 2e9, 2e9), ["EfaBypassed"]),
    "on-efa": (traffic(4e10, 2e8, 2e8), []),
    "downloading": (traffic(0, 2e9, 1e7), []),
}


class History(BaseHTTPRequestHandler):
    def do_GET(self):
        lines = [
            name.replace("NODE", f'node="{node}"') + f" {value} {(self.server.now + 60 * minute) * 1000}"
            for minute in MINUTES
            for node, (series, _) in NODES.items()
            for name, values in series.items()
            if (value := values(minute)) is not None
        ]
        # Sent once, as Prometheus refuses a series that goes back in time.
        body, self.server.is_sent = "" if self.server.is_sent else "\n".join(lines) + "\n", True
        self.send_response(200)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *arguments):
        pass


def make_sysfs(root):
    """Two EFAs, an InfiniBand adapter, an ENA interface and a pod's veth, laid out as the kernel does."""
    files = {
        ("infiniband/rdmap79s0", "efa"): {"tx_bytes": 2**53, "retrans_pkts": 7, "lifespan": 10},
        ("infiniband/rdmap80s0", "efa"): {"tx_bytes": 5, "retrans_pkts": ""},
        ("infiniband/ibp115s0f0", "mlx5_core"): {"out_of_buffer": 1},
        ("net/enp71s0", "ena"): {"rx_bytes": 11, "tx_bytes": 12},
        ("net/eni1a2b3c", None): {"rx_bytes": 1, "tx_bytes": 1},
    }
    for index, ((name, driver), counters) in enumerate(files.items()):
        pci = root / f"devices/pci0000:00/0000:00:0{index}.0"
        folder = pci / name / ("statistics" if name.startswith("net") else "ports/1/hw_counters")
        folder.mkdir(parents=True)
        for counter, value in counters.items():
            (folder / counter).write_text(f"{value}\n")
        link = root / "class" / name
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(os.path.relpath(pci / name, link.parent))
        if driver:
            (root / "bus/pci/drivers" / driver).mkdir(parents=True, exist_ok=True)
            (pci / "driver").symlink_to(f"../../../bus/pci/drivers/{driver}")
            (pci / name / "device").symlink_to(f"../../../{pci.name}")


@pytest.fixture(scope="module")
def prometheus(programs, tmp_path_factory):
    """Gives a function that calls Prometheus's API."""
    folder, (port, exporter_port) = tmp_path_factory.mktemp("prometheus"), free_ports(2)
    make_sysfs(folder / "sys")
    (exporter,) = OBJECTS["efa-exporter-g"]["spec"]["template"]["spec"]["containers"]
    on_this_host = {
        "NODE_NAME": "real",
        "POD_IP": "127.0.0.1",
        "PORT": str(exporter_port),
        "SYSFS": f"{folder}/sys",
    }
    assert on_this_host.keys() == env_of(exporter).keys()

    def api(path, **parameters):
        with suppress(requests.ConnectionError):
            answer = requests.get(f"http://127.0.0.1:{port}/api/v1/{path}", parameters, timeout=60)
            return answer.json()["data"] if answer.ok else None

    with ExitStack() as stack:
        history = stack.enter_context(HTTPServer(("127.0.0.1", 0), History))
        history.now, history.is_sent = int(time.time()), False
        threading.Thread(target=history.serve_forever, daemon=True).start()
        stack.callback(history.shutdown)
        targets = [f"127.0.0.1:{each}" for each in (exporter_port, history.server_port)]
        config = {
            "global": {"scrape_interval": "3s", "evaluation_interval": "1s"},
            "rule_files": ["alerts.yaml"],
            "scrape_configs": [
                {"job_name": "nodes", "honor_labels": True, "static_configs": [{"targets": targets}]},
                MANUALS_JOB,
            ],
        }
        (folder / "alerts.yaml").write_text(QUICK_RULES)
        (folder / "config.yaml").write_text(yaml.safe_dump(config))
        server = [
            programs["prometheus"],
            "--config.file=config.yaml",
            f"--web.listen-address=127.0.0.1:{port}",
        ]
        for command, env in (([sys.executable, *exporter["command"][1:]], on_this_host), (server, {})):
            stack.enter_context(running(command, env, subprocess.DEVNULL, None, folder))
        of_both = 'eks_efa_devices{node=~"real|lost-efa"}'
        wait_for("both targets", lambda: len((api("query", query=of_both) or {}).get("result", ())) == 2)
        for _ in range(2):  # The second evaluation began after the samples came.
            wait_for_evaluation(api)
        api.minute_zero = history.now
        yield api


def rules_of(prometheus):
    return [rule for each in prometheus("rules")["groups"] for rule in each["rules"]]


def wait_for_evaluation(prometheus):
    def times():
        return [rule["lastEvaluation"] for rule in rules_of(prometheus)]

    last = times()
    wait_for("an evaluation", lambda: all(new != old for new, old in zip(times(), last, strict=True)))


def values_by(label, prometheus, query):
    return {
        each["metric"][label]: float(each["value"][1]) for each in prometheus("query", query=query)["result"]
    }


def test_prometheus_reads_the_exporter(prometheus):
    series = prometheus("query", query='{node="real",__name__!~"ALERTS.*"}')["result"]

    assert {
        (each["metric"]["__name__"], each["metric"].get("device")): int(each["value"][1]) for each in series
    } == {
        ("eks_efa_devices", None): 2,
        ("eks_efa_ip_rx_bytes", "enp71s0"): 11,
        ("eks_efa_ip_tx_bytes", "enp71s0"): 12,
        ("node_amazonefa_retrans_pkts", "rdmap79s0"): 7,
        ("node_amazonefa_tx_bytes", "rdmap79s0"): 2**53,
        ("node_amazonefa_tx_bytes", "rdmap80s0"): 5,
    }


def test_each_alert_fires_for_its_fault_alone(prometheus):
    wait_for(
        "no pending alert", lambda: {each["state"] for each in prometheus("alerts")["alerts"]} == {"firing"}
    )
    rules = rules_of(prometheus)
    alerts = prometheus("alerts")["alerts"]

    assert {rule["health"] for rule in rules} == {"ok"}
    assert sorted((each["labels"]["node"], each["labels"]["alertname"]) for each in alerts) == sorted(
        (node, name) for node, (_, names) in NODES.items() for name in names
    )
    assert {each["labels"]["alertname"] for each in alerts} == {
        rule["name"] for rule in rules if rule["type"] == "alerting"
    }
    assert all(each["labels"]["node"] in each["annotations"]["summary"] for each in alerts)


def test_job_stalled_takes_ten_minutes_of_a_hang(prometheus):
    (rule,) = (each for each in rules_of(prometheus) if each["name"] == "JobStalled")
    delay = round(rule["duration"] * 10)
    now = prometheus.minute_zero

    series = prometheus("query_range", query=rule["query"], start=now - 35 * 60 + 1, end=now + 1, step=60)

    minutes = {
        each["metric"]["node"]: [(at - now) // 60 for at, _ in each["values"]] for each in series["result"]
    }
    assert minutes["hung"] == list(range(minutes["hung"][0], 1))
    assert minutes["hung"][0] + delay - HANG_START == 9  # It began up to a minute before its first sample.
    assert not {"training", "idle", "idle-with-a-pod", "rank-0-evaluates", "saving"} & minutes.keys()


def test_each_node_is_in_one_state(prometheus):
    series = prometheus("query", query='eks_efa:node_state{node!="past"}')["result"]

    expected = {
        "working": "busy busy-mig busy-neuron neuron-ecc training hung-beside-another-job rank-0-evaluates "
        "recovered serving-lightly",
        "stalled": "hung hung-with-the-sleeping-rank saving",
        "idle": "idle idle-mig idle-with-a-pod no-neuron-runtime",
    }
    assert sorted(
        (each["metric"]["node"], each["metric"]["state"], each["value"][1]) for each in series
    ) == sorted((node, state, "1") for state, nodes in expected.items() for node in nodes.split())


def filled(query, node_group=".*"):
    """With the variables that Grafana fills in."""
    return (
        query.replace("$node_group", node_group).replace("$__range", "1d").replace("$__rate_interval", "4m")
    )


def test_the_rule_and_the_dashboard_count_the_same_node_hours(prometheus):
    hours = pytest.approx({"working": 18 / 60, "stalled": 6 / 60, "idle": 12 / 60})
    (target,) = next(panel["targets"] for panel in DASHBOARD["panels"] if panel["title"] == "Node-hours")

    assert values_by("state", prometheus, 'eks_efa:node_hours:1d{node_group="past"}') == hours
    assert values_by("state", prometheus, filled(target["expr"], "past")) == hours


@pytest.mark.parametrize("panel", DASHBOARD["panels"], ids=lambda panel: panel["title"])
def test_each_query_of_a_panel_finds_series_with_the_labels_of_its_legend(prometheus, panel):
    for target in panel["targets"]:
        series = prometheus("query", query=filled(target["expr"]))["result"]

        legend = frozenset(re.findall(r"{{(\w+)}}", target["legendFormat"]))
        assert {frozenset(each["metric"]) for each in series} == {legend}
        assert not prometheus("query", query=filled(target["expr"], "another"))["result"]
