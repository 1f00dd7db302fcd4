import pytest

from eks_efa.converters.windows_script import translate
from eks_efa.findings import Refusal
from tests.windows_script.documents import constants, powershell, save, shell, step, write


def refusal(path, **options):
    with pytest.raises(Refusal) as caught:
        translate(path, **options)
    return caught.value.findings


def one(action, **inputs):
    return step("Bad", action, [inputs])


def web(**inputs):
    return one("WebDownload", **{"source": "https://example.com/a", "destination": "a"} | inputs)


def registry(**inputs):
    return one("SetRegistry", **{"path": r"HKLM:\A", "name": "N", "type": "DWORD", "value": 1} | inputs)


def saying(text):
    return one("CreateFile", path="a", content=text)


BAD_STEPS = {
    "misspelt action": (step("Bad", "WebDownlaod", []), "action", "did you mean WebDownload?"),
    "untranslated action": ({"name": "Bad", "action": "UpdateOS"}, "action", "windows-update"),
    "linux action": (step("Bad", "ExecuteBash", {}), "action", "use ExecutePowerShell"),
    "no inputs": ({"name": "Bad", "action": "DeleteFile"}, "inputs", "required"),
    "mapping for a list": (step("Bad", "DeleteFile", {"path": "a"}), "inputs", "must be a list"),
    "misspelt setting": (shell("Bad", "x", maxAttempt=2), "maxAttempt", "did you mean maxAttempts?"),
    "no attempts": (shell("Bad", "x", maxAttempts=0), "maxAttempts", "use 1 to"),
    "no time": (shell("Bad", "x", timeoutSeconds=0), "timeoutSeconds", "-1 for no limit"),
    "unknown policy": (shell("Bad", "x", onFailure="Retry"), "onFailure", "Abort, Continue or Ignore"),
    "linux key": (one("CreateFolder", path="a", owner="root"), "inputs[0].owner", "on Windows"),
    "escape in a path": (one("CreateFolder", path="C:\temp"), "inputs[0].path", "single quotes"),
    "wildcard folder": (one("DeleteFile", path=r"C:\*\a"), "inputs[0].path", "last part"),
    "commands and file": (
        step("Bad", "ExecutePowerShell", {"commands": ["x"], "file": "x.ps1"}),
        "inputs",
        "exactly one",
    ),
    "unquoted colon": (powershell("Bad", {"echo a": "b"}), "inputs.commands[0]", "in quotes"),
    "ftp": (web(source="ftp://example.com/a"), "inputs[0].source", "https://"),
    "checksum alone": (web(checksum="0" * 64), "inputs[0]", "nothing is verified"),
    "short checksum": (web(checksum="0" * 32, algorithm="SHA256"), "inputs[0].checksum", "64 hex"),
    "s3 pattern": (one("S3Download", source="s3://b/*.zip", destination="a"), "inputs[0].source", "prefix/*"),
    "fractional dword": (registry(value=1.1), "inputs[0].value", "whole number"),
    "large dword": (registry(value=2**32), "inputs[0].value", "4294967295"),
    "binary text": (registry(type="BINARY", value="0a"), "inputs[0].value", "list the bytes"),
    "unknown hive": (registry(path=r"HKXX:\A"), "inputs[0].path", "HKLM:"),
    "misspelt constant": (saying("{{ Foldr }}"), "inputs[0].content", "did you mean Folder?"),
    "own output": (saying("{{ build.Bad.outputs.stdout }}"), "inputs[0].content", "earlier step"),
    "unknown output": (saying("{{ build.Good.outputs.stderr }}"), "inputs[0].content", "outputs.stdout"),
    "unknown input": (saying("{{ build.Good.inputs[3].path }}"), "inputs[0].content", "no text"),
    "looping input": (saying("{{ build.Good.inputs.arguments[1] }}"), "inputs[0].content", "each turn"),
    "circle": (saying("{{ build.Bad.inputs[0].content }}"), "inputs[0].content", "circle"),
    "late switch": (web(overwrite="{{ build.Good.outputs.stdout }}"), "inputs[0].overwrite", "constant"),
    "endless loop": (
        shell("Bad", "x", loop={"for": {"start": 1, "end": 5, "updateBy": -1}}),
        "loop.for.updateBy",
        "never reaches",
    ),
    "looping reboot": (step("Bad", "Reboot", None, loop={"forEach": ["a"]}), "loop", "each restart"),
    "two operators": (shell("Bad", "x", if_={"fileExists": "a", "folderExists": "b"}), "if", "one operator"),
    "posix class": (
        shell("Bad", "x", if_={"patternMatches": "[[:alpha:]]", "value": "a"}),
        "if.patternMatches",
        "RE2",
    ),
}


@pytest.mark.parametrize(("bad", "key", "words"), BAD_STEPS.values(), ids=BAD_STEPS)
def test_a_bad_step_is_one_error_that_names_it(tmp_path, bad, key, words):
    good = shell("Good", "{{ loop.value }}", loop={"forEach": ["true"]})
    (finding,) = refusal(save(tmp_path, good, bad, constants=constants(Folder="a")))
    assert finding.key == f"phases[0].steps[1].{key}"
    assert finding.reason.startswith("Step build.Bad: ")
    assert words in f"{finding.reason} {finding.fix}"


DOUBLING = {f"Big{n}": f"{{{{ Big{n + 1} }}}}" * 2 for n in range(20)} | {"Big20": "x" * 1000}
BAD_DOCUMENTS = {
    "version": ({"schemaVersion": 2.0}, {}, "Only version 1.0"),
    "reply of the api": ({"component": {"data": "phases: []"}}, {}, "--query component.data"),
    "no value": ({"parameters": [{"Size": {"type": "string"}}]}, {}, "--parameter Size=VALUE"),
    "unknown parameter": ({}, {"parameters": {"Size": "1"}}, "no such parameter"),
    "unknown phase": ({}, {"phases": ["biuld"]}, "did you mean build?"),
    "only tests": ({"phases": [{"name": "test", "steps": [write("a")]}]}, {}, "--phase test"),
    "repeated step": ({"phases": [{"name": "build", "steps": [write("a"), write("a")]}]}, {}, "this name"),
    "repeated constant": ({"constants": constants(Size="1") * 2}, {}, "this name"),
    "doubling constants": (
        {"constants": constants(**DOUBLING), "phases": [{"name": "build", "steps": [saying("{{ Big0 }}")]}]},
        {},
        "over 1 MiB",
    ),
}


@pytest.mark.parametrize(("top", "options", "words"), BAD_DOCUMENTS.values(), ids=BAD_DOCUMENTS)
def test_a_bad_document_is_one_error(tmp_path, top, options, words):
    (finding,) = refusal(save(tmp_path, write("a"), **top), **options)
    assert words in str(finding)


def test_all_errors_come_together_with_their_lines(tmp_path):
    path = tmp_path / "component.yaml"
    path.write_text(
        """\
schemaVersion: 1.0
phases:
  - name: build
    steps:
      - {name: Patch, action: UpdateOS}
      - name: Fetch
        action: WebDownload
        inputs:
          - source: '{{ Nowhere }}'
  - name: validate
    steps:
      - {name: Check, action: Assert, inputs: {fileExist: a}}
"""
    )
    assert [(finding.line, finding.reason.split(":")[0]) for finding in refusal(path)] == [
        (5, "Step build.Patch"),
        (9, "Step build.Fetch"),
        (9, "Step build.Fetch"),
        (12, "Step validate.Check"),
    ]


def test_a_wrong_shape_anywhere_is_refused_and_never_crashes(tmp_path):
    def damaged(value):
        yield [[{"?": None}]]
        if isinstance(value, dict):
            yield "text"
            yield from ({**value, key: new} for key in value for new in damaged(value[key]))
        elif isinstance(value, list):
            yield from (
                [*value[:at], new, *value[at + 1 :]] for at, _ in enumerate(value) for new in damaged(_)
            )

    steps = [
        shell(
            "First", "{{ Size }} {{ loop.value }}", loop={"forEach": {"list": "a"}}, if_={"fileExists": "a"}
        ),
        web(checksum="{{ build.First.outputs.stdout }}", algorithm="MD5"),
        registry(name="{{ build.First.inputs.path }}") | {"name": "Third"},
    ]
    document = {"constants": constants(Size="1"), "phases": [{"name": "build", "steps": steps}]}
    for key, section in document.items():
        for broken in damaged(section):
            assert refusal(save(tmp_path, **document | {key: broken}))


def test_an_error_shows_the_value_of_a_reference(tmp_path):
    (finding,) = refusal(save(tmp_path, web(source="{{ Url }}"), constants=constants(Url="${SdkUrl}")))
    assert finding.value == "${SdkUrl}"


def test_allowed_values_hold_for_the_value_that_is_used(tmp_path):
    mode = {"type": "string", "default": "slow", "allowedValues": ["fast", "safe"]}
    path = save(tmp_path, saying("mode={{ Mode }}"), parameters=[{"Mode": mode}])

    assert "mode=safe" in translate(path, parameters={"Mode": "safe"}).script
    assert [(finding.value, finding.fix) for finding in refusal(path)] == [("slow", "use fast or safe.")]
    assert [finding.value for finding in refusal(path, parameters={"Mode": "Fast"})] == [
        "--parameter Mode=Fast"
    ]
