"""What the content check and the desk say of a cue."""

from dataclasses import replace

import pytest

from judge.library.snapshot import Library
from judge.lint.cue_checks import failing_examples
from judge.lint.text_checks import findings
from tests.conftest import GAMES


@pytest.fixture(scope="module")
def library(content):
    return Library(content)


def told(library, text, message="nemesis:wound.cues"):
    draft = replace(library.exact(message, "en"), text=text)
    return [finding.key for finding in (*findings(library, draft), *failing_examples(library, GAMES, draft))]


@pytest.mark.parametrize(
    ("line", "keys"),
    [
        ("serious_wounds=2: # gashes → I have two gashes", []),
        ("ｌａｒｖａ＝ｙｅｓ： grub => A grub is on me", []),
        ("serious_wounds=2: # gashes", ["lint.cue"]),
        ("serious_wounds=2: # (gashes → 2 gashes", ["lint.cue"]),
        ("serious_wounds=2: # cuts | # gashes/(deep cuts) → 2 cuts", ["lint.cue"]),
        ("serious_wounds=2: # gashes → I have three gashes", ["lint.cue-example"]),
        ("larva=yes: grub → There is no grub", ["lint.cue-example"]),
        ("larva=yes: grub → A worm\nlarva=yes: worm → A worm", ["lint.cue-example"]),
        ("question: gash → Do I die?", ["lint.cue-example"]),
        ("larva=yes: grub/{grubs} → A grub", ["lint.cue-list"]),
        ("gashes=2: # gashes → 2 gashes", ["lint.cue-target"]),
        ("wound=4-light: gashes → gashes", ["lint.cue-target"]),
    ],
)
def test_a_cue_is_checked_by_its_example(library, line, keys):
    assert told(library, line) == keys


def test_a_change_to_a_word_list_runs_the_examples_that_use_it(library):
    assert {"lint.word-list", "lint.cue-list"} <= set(told(library, "no colon here", "nemesis:words.cues"))
