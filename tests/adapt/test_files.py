"""Files as people write them: nothing in them is lost, and a bad one gets a clear error."""

import json

import pytest
import yaml
from click.testing import CliRunner

from eks_efa.cli import main
from eks_efa.findings import Refusal
from tests.adapt.helpers import EFA, GPU, adapted, job, mounting, outputs, pod, pod_specs, variables_of
from tests.helpers import STACKS

FILE = """\
# The nightly run.
apiVersion: v1
kind: ConfigMap
metadata: {name: settings, namespace: team}
data: {mode: 0755, answer: yes,   rate: "1e3"}   # as typed
---
apiVersion: batch/v1
kind: Job
metadata:
  name: ${NAME}
spec:
  parallelism: 2
  template:
    spec:
      hostNetwork: yes  # for speed
      containers:
        - name: main
          image: ${REGISTRY}/train:1.10
          args:
            - |  # the script
              # not a comment
              train --rate 1e-3
          env: [{name: "ON", value: "on"}, {name: TIME, value: 1:30}]  # two of them
          resources:
            limits:
              nvidia.com/gpu: 8
              # From the old cluster.
              vpc.amazonaws.com/efa: 4  # all of them

      volumes: [{name: key, secret: {secretName: key, defaultMode: 0400, optional: no}}]
"""
SHARED = """\
apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata: {name: train}
spec:
  mpiReplicaSpecs:
    Launcher:
      template:
        spec:
          containers:
            - &base
              name: main
              image: &image image
              env: &env
                - {name: A, value: b}
    Worker:
      replicas: 2
      template:
        spec:
          initContainers:
            - {name: first, image: *image, env: *env}
          containers:
            - <<: *base
              resources: {limits: {nvidia.com/gpu: 8}}
"""


def test_only_the_lines_that_change_are_rewritten_and_no_comment_is_lost():
    text = adapted(FILE).text
    assert [line.strip() for line in FILE.split("\n") if line not in text.split("\n")] == [
        "hostNetwork: yes  # for speed",
        'env: [{name: "ON", value: "on"}, {name: TIME, value: 1:30}]  # two of them',
        "vpc.amazonaws.com/efa: 4  # all of them",
        "volumes: [{name: key, secret: {secretName: key, defaultMode: 0400, optional: no}}]",
    ]
    for kept in ("# for speed", "# two of them", "efa: 32  # all of them", "Mode: 0400\n", "optional: no\n"):
        assert kept in text
    assert "value: 1:30\n" in text
    assert variables_of(adapted(FILE).pod)["ON"] == "on"


def test_each_change_has_its_line():
    changes = {each.key.rpartition(".spec.")[2]: each for each in adapted(FILE).report.changes}
    assert changes["hostNetwork"][1:4] == (15, "yes", None)
    assert changes[f'containers[0].resources.limits["{EFA}"]'][1:4] == (28, "4", "32")


def test_an_edit_does_not_travel_through_an_anchor():
    result = adapted(SHARED)
    launcher, worker = pod_specs(result.objects)
    assert variables_of(launcher) == {"A": "b"}
    assert variables_of(worker) == {"A": "b", "FI_PROVIDER": "efa", "NCCL_NET": "Libfabric"}
    assert "{name: first, image: *image, env: *env}" in result.text


def test_an_alias_keeps_its_value_when_its_anchor_changes():
    text = SHARED.replace("{name: A, value: b}", "{name: A, value: b}\n              command: [mpirun]")
    launcher, worker = pod_specs(adapted(text).objects)
    assert "OMPI_MCA_pml" in variables_of(launcher)
    assert worker["initContainers"][0]["env"] == [{"name": "A", "value": "b"}]


@pytest.mark.parametrize(
    "content",
    [
        FILE.replace("\n", "\r\n"),
        FILE.removesuffix("\n"),
        FILE.encode("utf-8-sig"),
        FILE.encode("utf-16"),
        f"---\n---\n{FILE}---\n# The end.\n",
        FILE.replace("nightly", "nächtliche 😀"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(content):
    result = adapted(content)
    assert result.objects == adapted(FILE).objects
    assert "efa: 32  # all of them" in result.text


def test_a_list_in_json_and_an_explicit_key():
    (expected,) = adapted(job()).objects
    listed = {"apiVersion": "v1", "kind": "List", "items": [job()]}
    assert adapted(json.dumps(listed, indent="\t")).objects == [listed | {"items": [expected]}]
    explicit = yaml.safe_dump(job()).replace("metadata:\n", "? metadata  # odd\n:\n")
    assert adapted(explicit).objects == [expected]
    assert "# odd" in adapted(explicit).text


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (FILE.replace("${NAME}", "{{ .Release.Name }}"), r"line 10(?s:.*)helm template"),
        ("{{- if .Values.on }}\n" + FILE, "helm template"),
        (FILE.replace("name: settings", "name: ${NAME}"), r"line 4(?s:.*)envsubst"),
        (FILE.replace("kind: Job", "kind: Job\nkind: Job"), "repeats line 8"),
        (FILE.replace("main", "mäin").encode("latin-1"), "save the file as UTF-8"),
        (
            FILE.replace("volumes: [", "tolerations: none\n      volumes: ["),
            r"tolerations \(line 30\)(?s:.*)a list",
        ),
        (FILE.replace("- name: main", "  name: main"), r"containers \(line 16\)(?s:.*)a list"),
        (FILE.partition("---")[0], "no pod spec"),
        ("Error from server (NotFound)\n", "not a Kubernetes object"),
        (f"```yaml\n{FILE}```\n", "Markdown"),
        ("# Nothing.\n", "empty"),
        (FILE + "#" * 2**20, "limit of 1 MiB"),
    ],
    ids=lambda value: "" if len(value) > 50 else None,
)
def test_a_bad_file_is_refused_with_its_cause(content, words):
    with pytest.raises(Refusal, match=words):
        adapted(content)


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "outputs.json").write_text(json.dumps(outputs()))
    common = ("adapt", "-", "--outputs=outputs.json", "--group=gpu", "-n", "team")
    return lambda text, *flags: CliRunner().invoke(
        main, [*common, *flags], input=text, catch_exceptions=False
    )


def test_the_manifest_goes_to_standard_output_and_the_report_beside_it(run):
    done = run(FILE)
    assert (done.exit_code, done.stdout) == (0, adapted(FILE).text)
    assert f'line 28: containers[0].resources.limits["{EFA}"]: 4 -> 32' in done.stderr
    assert run(done.stdout).stderr == "Adapted: no change, no warning, no to-do.\n"


def test_todos_give_exit_3_and_a_file_is_not_overwritten_unasked(run, tmp_path):
    text = yaml.safe_dump(job(mounting("/data")))
    done = run(text, "-o", "fitted.yaml", "--json")
    (todo,) = json.loads(done.stdout)["todos"]
    assert (done.exit_code, todo["key"]) == (3, "spec.template.spec.volumes[0].hostPath")
    assert "hostPath" in text.split("\n")[todo["line"] - 1]
    assert run(FILE, "-o", "fitted.yaml").exit_code == 1
    assert (tmp_path / "fitted.yaml").read_text() == adapted(text).text


def test_a_stack_file_needs_no_other_option():
    arguments = ["adapt", "-", "-s", str(STACKS["p5-train"])]
    done = CliRunner().invoke(main, arguments, input=yaml.safe_dump(job(pod({GPU: 8}))))
    assert (done.exit_code, yaml.safe_load(done.stdout)["metadata"]["namespace"]) == (0, "training")
