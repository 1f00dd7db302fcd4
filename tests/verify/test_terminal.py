"""What a node says of itself cannot drive the terminal, or pass for a line of the report."""

import pytest

from benchmarks.acceptance import made_up_group
from eks_efa.cli.output import show_json
from eks_efa.cli.verify_output import report_json, show_report
from eks_efa.verify.command import Request, verify_cluster
from sandbox.kubernetes import made_up_cluster


@pytest.mark.parametrize("print_report", [show_report, lambda report: show_json(report_json(report))])
def test_a_conditions_message(print_report, monkeypatch, capsys):
    monkeypatch.setitem(made_up_cluster._XID, "message", "\x1b]0;title\x07\x9b2J\u202e\r\nPassed.\n\x7f")
    cluster = made_up_group(2)
    nodes = made_up_cluster.MadeUpCluster(group=cluster.group("train"), planted={0: "xid"})

    print_report(verify_cluster(cluster, Request(), nodes, lambda _: None, nodes))

    printed = capsys.readouterr().out
    assert "title" in printed
    assert [line for line in printed.split("\n") if not line.isprintable() or line == "Passed."] == []
