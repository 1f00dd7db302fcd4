"""`verify` on made-up nodes with planted faults, through the command line."""

import json
from itertools import combinations

import pytest

from eks_efa.kube.errors import Unreachable
from sandbox.kubernetes.made_up_cluster import MadeUpCluster
from tests.jobs.helpers import variables

BOTH = "--fabric --collective"


def words_of(group):
    return " ".join(f"{item['problem']} {item['cause']}" for item in group["shortfalls"])


@pytest.mark.parametrize("size", [3, 8, 33])
@pytest.mark.parametrize(
    ("fault", "flags", "words"),
    [
        ("slow", BOTH, "GB/s at best"),
        ("dead", "--fabric", "no reply on 32 of 32 EFAs"),
        ("dead", "--collective", "did not finish"),
        ("tcp", BOTH, "names the network tcp"),
        ("no-efa", BOTH, "finds 0 of 32 EFAs in the pod. The EFA is missing"),
        ("bad-efa", BOTH, "no reply on 1 of 32 EFAs, first between rdmap31s0-rdm"),
        ("crashes", BOTH, "stopped being Ready"),
        ("corrupt", BOTH, "wrong sums"),
    ],
)
def test_the_planted_node_alone_is_named(verify, size, fault, flags, words):
    done = verify(size, f"{flags} --json", {1: fault})

    assert done.exit_code == 1
    assert done.group["badNodes"] == [{"node": "node-001", "instanceId": "i-00000000000000001"}]
    assert [item["node"] for item in done.group["shortfalls"]] == ["node-001"]
    assert words in words_of(done.group)
    *_, last = done.group["tests"].values()
    assert [item["status"] for item in last["nodes"].values()].count("ok") == size - 1


def test_a_healthy_group_passes_and_ends_with_all_its_nodes_together(verify):
    done = verify(9, f"{BOTH} --json", {4: "flaky"})

    collective = done.group["tests"]["collective"]
    assert (done.exit_code, done.group["fabric"], done.group["collective"]) == (0, "passed", "passed")
    assert collective["floor"] == {"bandwidth": 250, "source": "published"}
    assert len(collective["wholeGroup"]["nodes"]) == 9
    assert [item["preemptionPolicy"] for item in verify.nodes.created if item["kind"] == "PriorityClass"] == [
        "Never"
    ]
    assert verify.nodes.calls[-1][:2] == ("delete", "namespace,priorityclass")


def test_the_line_that_cleans_up_names_the_same_cluster(verify):
    class NoDeletes(MadeUpCluster):
        def run(self, *arguments, **options):
            if arguments[:2] == ("delete", "namespace,priorityclass"):
                raise Unreachable("No answer.", "try again.")
            return super().run(*arguments, **options)

    done = verify(2, "--fabric", kind=NoDeletes, context="prod")
    assert "To clean up, run: kubectl --context=prod delete namespace,priorityclass eks-efa-" in done.stderr


def test_the_table_puts_the_bad_nodes_first_and_sums_up_the_good(verify):
    done = verify(64, BOTH, {7: "slow", 40: "dead"})

    rows = [line.split("\t") for line in done.stdout.splitlines() if "\t" in line]
    assert [row[:3] for row in rows] == [
        ["Node", "Instance", "Fabric"],
        ["node-040", "i-00000000000000040", "FAILED"],
        ["node-007", "i-00000000000000007", "ok"],
        ["62 good nodes", "-", "ok"],
    ]
    assert "published floor 250" in done.stdout
    assert done.stdout.endswith("AWS: i-00000000000000007 i-00000000000000040\nFailed.\n")
    assert "collective, round 4: 62 nodes of train together" in done.stderr


def test_calls_do_not_grow_with_the_nodes(verify):
    counts = [(verify(size, BOTH, {1: "slow"}), len(verify.nodes.calls))[1] for size in (16, 64)]
    assert counts[0] == counts[1]


@pytest.mark.parametrize("fault", ["busy", "taken"])
def test_a_node_in_use_is_untested_and_that_is_no_pass(verify, fault):
    done = verify(4, f"{BOTH} --json", {2: fault})

    assert (done.exit_code, done.group["fabric"], done.group["shortfalls"]) == (3, "incomplete", [])
    assert [text.startswith(("fabric: busy", "collective: busy")) for text in done.group["untested"]] == [
        True
    ] * 2
    assert ("node-002" in json.dumps(verify.nodes.created)) == (fault == "taken")


def test_a_missing_efa_is_named_even_among_two_nodes_and_dropped_traffic_is_not(verify):
    missing = verify(2, "--fabric --json", {0: "no-efa"}).group
    assert [item["node"] for item in missing["badNodes"]] == ["node-000"]
    assert "security group" not in words_of(missing)

    dropped = verify(16, "--fabric --json", dict.fromkeys(range(16), "dead")).group
    assert (dropped["badNodes"], len(dropped["shortfalls"])) == ([], 1)
    assert "security group open to itself" in words_of(dropped)


@pytest.mark.parametrize(
    ("fault", "words"),
    [("tcp", "EFA did not carry"), ("no-image", "pass --image"), ("no-dns", "admit port 53")],
)
def test_a_fault_of_every_node_fails_and_names_no_instance(verify, fault, words):
    done = verify(4, "--collective --json", dict.fromkeys(range(4), fault))
    assert (done.exit_code, done.group["badNodes"]) == (1, [])
    assert words in words_of(done.group)


@pytest.mark.parametrize(("flags", "code"), [("", 1), ("--min-bandwidth 200", 0), ("--min-bandwidth 0", 0)])
def test_nodes_that_are_all_slow_are_held_to_the_floor(verify, flags, code):
    done = verify(4, f"--collective {flags}", dict.fromkeys(range(4), "slow"))
    assert done.exit_code == code
    assert ("below the floor of 250 GB/s" in done.stdout) == bool(code)


@pytest.mark.parametrize(("flags", "code"), [("", 0), ("--min-bandwidth 250", 1)])
def test_of_the_floors_only_the_users_holds_for_the_whole_group(verify, flags, code):
    class SlowerTogether(MadeUpCluster):
        def _all_reduce(self, job, nodes, faults):
            return super()._all_reduce(job, nodes, ["slow"] * len(nodes) if len(nodes) > 2 else faults)

    assert verify(6, f"--collective {flags}", kind=SlowerTogether).exit_code == code


def test_a_job_that_takes_a_node_between_rounds_leaves_the_whole_group_untested(verify):
    class TakenLater(MadeUpCluster):
        def _create(self, manifests):
            super()._create(manifests)
            self._faults["node-003"] = "busy"

    done = verify(8, "--collective --json", kind=TakenLater)
    assert done.exit_code == 3
    assert done.group["untested"] == ["collective: the whole group ran without node-003, no longer free"]


@pytest.mark.parametrize(("flags", "code"), [("", 3), ("--min-bandwidth 3", 0)])
def test_a_whole_group_far_below_its_pairs_is_no_pass(verify, flags, code):
    class Collapses(MadeUpCluster):
        def _all_reduce(self, job, nodes, faults):
            self.healthy_gbs = 4 if len(nodes) > 2 else 380
            return super()._all_reduce(job, nodes, faults)

    done = verify(16, f"--collective {flags}", kind=Collapses)
    assert (done.exit_code, "GB/s, where pairs reach 3" in done.stdout) == (code, bool(code))


def test_wrong_sums_fail_even_if_they_do_not_recur(verify):
    done = verify(8, "--collective --json", {0: "corrupt-once"})
    assert (done.exit_code, done.group["badNodes"]) == (1, [])
    assert "On node-000 and node-007: nccl-tests got wrong sums" in words_of(done.group)


def test_an_error_that_does_not_recur_is_unexplained(verify):
    done = verify(8, "--collective --json", {0: "ecc-once"})
    assert (done.exit_code, done.group["shortfalls"], done.group["collective"]) == (3, [], "incomplete")
    (text,) = done.group["unexplained"]
    assert text.startswith(
        "collective: On node-000 and node-007: nccl-tests exited with 1: Test CUDA failure"
    )


def test_two_halves_that_cannot_reach_each_other(verify):
    done = verify(16, "--fabric --json", dict.fromkeys(range(8), "island"))
    assert (done.exit_code, done.group["badNodes"]) == (1, [])
    assert "no reply on 32 of 32 EFAs" in words_of(done.group)


@pytest.mark.parametrize(
    ("instance_type", "gbs", "code"),
    [
        ("p5en.48xlarge", 365, 0),
        ("p5en.48xlarge", 3, 1),
        ("trn2.48xlarge", 3, 1),
        ("trn1.32xlarge", 50, 0),
        ("g6e.48xlarge", 3, 0),
        ("g6e.48xlarge", 0, 1),
        ("g7e.48xlarge", 15, 0),
    ],
)
def test_a_type_with_no_published_floor_has_a_loose_one(verify, instance_type, gbs, code):
    done = verify(2, "--collective", instance_type=instance_type, healthy_gbs=gbs)
    assert (done.exit_code, "loose floor" in done.stdout) == (code, True)


@pytest.mark.parametrize("slow", list(combinations(range(6), 3)))
def test_half_of_a_small_group_is_slow(verify, slow):
    done = verify(6, "--collective --json", dict.fromkeys(slow, "slow"), instance_type="p5en.48xlarge")
    assert [int(bad["node"][-3:]) for bad in done.group["badNodes"]] == list(slow)


def test_a_slow_trainium_node_is_named(verify):
    done = verify(8, "--collective --json", {3: "slow"}, instance_type="trn2.48xlarge")
    assert [bad["node"] for bad in done.group["badNodes"]] == ["node-003"]
    assert len(done.group["tests"]["collective"]["wholeGroup"]["nodes"]) == 7


def test_inferentia_is_tested_on_its_cpus(verify):
    done = verify(2, "--collective --json", instance_type="inf1.24xlarge")
    assert done.group["tests"]["collective"]["tool"] == "MPI"


@pytest.mark.parametrize(("planted", "code", "bad"), [({}, 3, 0), ({1: "slow"}, 1, 1)])
def test_a_bandwidth_with_no_proof_of_efa_is_compared_and_is_no_pass(verify, planted, code, bad):
    class NoProvider(MadeUpCluster):
        def _all_reduce(self, job, nodes, faults):
            return super()._all_reduce(job, nodes, faults).replace("Selected", "")

    done = verify(4, "--collective --json", planted, kind=NoProvider)
    assert (done.exit_code, len(done.group["badNodes"])) == (code, bad)
    assert "no log shows which network" in done.group["untested"][0]


def test_an_image_that_finds_no_efa_on_any_node_names_no_instance(verify):
    done = verify(4, "--fabric --json", dict.fromkeys(range(4), "no-efa"))
    assert (done.exit_code, done.group["badNodes"]) == (1, [])
    assert "the image's libfabric" in words_of(done.group)


def test_an_image_that_lacks_a_program_names_no_instance(verify):
    class NoSshd(MadeUpCluster):
        def _all_reduce(self, job, nodes, faults):
            return "eks-efa: the image has no sshd: install openssh-server.\n"

    done = verify(4, "--collective --json", kind=NoSshd)
    assert (done.exit_code, done.group["badNodes"]) == (1, [])
    assert "has no sshd. Pass an --image" in words_of(done.group)


@pytest.mark.parametrize("error", ["no kernel image is available for execution", "named symbol not found"])
def test_an_image_with_no_code_for_the_gpu_is_not_taken_for_a_broken_node(verify, error):
    class OtherGpu(MadeUpCluster):
        def _all_reduce(self, job, nodes, faults):
            return f"j-0: Test CUDA failure common.cu:253 '{error}'\n"

    done = verify(4, "--collective --json", kind=OtherGpu)
    assert (done.exit_code, done.group["tests"]["collective"]["rounds"]) == (1, 1)
    assert "no code for this GPU. Pass an --image" in words_of(done.group)


def test_gpus_that_no_plugin_offers_are_untested(verify):
    class OnCpus(MadeUpCluster):
        def _all_reduce(self, job, nodes, faults):
            lines = [f"[j-{index}:42] mtl_ofi_component.c:362: mtl:ofi:prov: efa\n" for index in (0, 1)]
            return "".join(lines) + "eks-efa: all-reduce ranks 192 bytes 16777216 busbw 3.5 wrong 0\n"

    fields = {"allocatable": {"vpc.amazonaws.com/efa": "32"}, "plugins": []}
    done = verify(2, "--collective --json", fields=fields, kind=OnCpus)
    assert (done.exit_code, done.group["collective"]) == (3, "incomplete")


def test_an_ultraserver_is_tested_over_efa_and_not_held_to_nvlinks_floor(verify):
    done = verify(2, "--collective", fields={"instanceType": "p6e-gb200.36xlarge"})
    assert (done.exit_code, variables(verify.nodes.created)["NCCL_MNNVL_ENABLE"]) == (0, "0")


def test_one_node_cannot_be_tested(verify):
    done = verify(1, "--fabric --json")
    assert (done.exit_code, json.loads(done.stdout)["ok"], verify.nodes.created) == (3, False, [])
    assert done.group["fabric"] == "skipped: needs two healthy nodes (node-000)"


def test_a_group_without_efa_is_nothing_tested(verify):
    assert verify(2, "--fabric", fields={"efas": 0, "allocatable": {}, "plugins": []}).exit_code == 3


def test_wait_lasts_until_a_block_opens_days_later(verify):
    done = verify(4, "--wait --fabric", joins_at={0: 90_000, 1: 90_000, 2: 90_100, 3: 90_600})
    assert done.exit_code == 0
    assert done.stderr.startswith("Waiting for train (no nodes yet)\n")
    assert "Waiting for train (2 joined, 2 healthy)" in done.stderr


def test_wait_tests_the_others_when_one_node_never_comes(verify):
    done = verify(5, "--wait --fabric --json", joins_at={4: 1e9})
    assert (done.exit_code, done.group["fabric"]) == (1, "passed")
    assert "4 of 5 nodes" in words_of(done.group)


def test_wait_timeout_limits_the_wait(verify):
    assert verify(2, "--wait --wait-timeout 100", joins_at={0: 1e9, 1: 1e9}).exit_code == 1
    assert verify.nodes.now == 100


def test_a_longer_pull_changes_no_other_limit(verify):
    flags = "--wait --collective --timeout 1800"
    assert verify(2, flags, joins_at={0: 9000, 1: 9000}).exit_code == 0
    verify(2, flags, {0: "dead"})
    assert 310 < verify.nodes.now < 320
    verify(2, f"{flags} --test-timeout 2000", {0: "dead"})
    assert 2010 < verify.nodes.now < 2020


@pytest.mark.parametrize("pulling", [[1], [0, 1, 2, 3]])
def test_a_node_that_is_still_pulling_is_untested(verify, pulling):
    done = verify(4, "--fabric --json", dict.fromkeys(pulling, "pulling"))
    assert (done.exit_code, done.group["badNodes"]) == (3, [])
    assert "raise --timeout" in done.group["untested"][0]


def test_a_test_that_starts_late_still_gets_its_time(verify):
    assert verify(2, "--collective --timeout 20").exit_code == 0  # It starts at 10 s and takes 30.


def test_wait_outlasts_a_short_outage(verify):
    class Outage(MadeUpCluster):
        def run(self, *arguments, **options):
            if 50 < self.now < 150:
                raise Unreachable("No answer.", "wait.")
            return super().run(*arguments, **options)

    assert verify(2, "--wait", kind=Outage, joins_at={0: 300, 1: 300}).exit_code == 0


@pytest.mark.parametrize(
    ("dates", "joined", "code"),
    [
        ({}, 0, 3),
        ({}, 1, 1),
        ({}, 2, 0),
        ({"start": "2020-01-01T00:00:00Z", "end": "2999-01-01T00:00:00Z"}, 0, 1),
        ({"start": "2998-01-01T00:00:00Z", "end": "2999-01-01T00:00:00Z"}, 0, 3),
    ],
)
def test_a_group_on_blocks_is_due_its_nodes_only_during_one(verify, dates, joined, code):
    absent = dict.fromkeys(range(joined, 2), 1e9)
    assert verify(2, "", fields={"blocks": [{"size": 2} | dates]}, joins_at=absent).exit_code == code


@pytest.mark.parametrize(("joined", "code"), [(2, 3), (3, 1), (4, 0)])
def test_without_dates_a_small_block_does_not_excuse_a_large_ones_missing_nodes(verify, joined, code):
    fields = {"minSize": 2, "blocks": [{"size": 4}, {"size": 2}]}
    assert verify(4, "", fields=fields, joins_at=dict.fromkeys(range(joined, 4), 1e9)).exit_code == code


@pytest.mark.parametrize(("late", "code"), [({3: 500}, 0), ({2: 1e9, 3: 1e9}, 3)])
def test_wait_lasts_until_the_nodes_fill_a_block_and_no_longer(verify, late, code):
    fields = {"minSize": 2, "blocks": [{"size": 4}, {"size": 2}]}
    assert verify(4, "--wait", fields=fields, joins_at=late).exit_code == code
    assert (500 <= verify.nodes.now < 600) if code == 0 else verify.nodes.now == 0


@pytest.mark.parametrize(
    "flags",
    [
        "--image x",
        "--min-bandwidth 1",
        "--collective --min-bandwidth nan",
        "--context ''",
        "-s x",
        "--fabric --timeout 0",
        "--wait --timeout 100",
        "--wait-timeout 100",
    ],
)
def test_mistakes_in_the_command_line(verify, flags):
    assert verify(2, flags).exit_code == 2


def test_an_evicted_test_blames_no_node(verify):
    class Evicted(MadeUpCluster):
        def _pod(self, job, index):
            pod = super()._pod(job, index)
            if job.nodes[index] == "node-001" and self.now - job.created > 15:
                pod["status"] = {
                    "phase": "Failed",
                    "conditions": [{"type": "DisruptionTarget", "status": "True"}],
                }
            return pod

    done = verify(4, "--fabric --json", kind=Evicted)
    assert (done.exit_code, done.group["untested"]) == (
        3,
        ["fabric: its test was evicted or deleted (node-001)"],
    )
