"""The shipped title model, on titles that are not among its examples, and the way that it is made."""

import subprocess
import sys

import numpy as np
import pytest

from daywise.evaluation.titles.examples import LANGUAGES, Example, Typist, labelled
from daywise.evaluation.titles.figures import figures
from daywise.evaluation.titles.school import split
from daywise.evaluation.titles.student import Calibration, Size, fit, targets
from daywise.evaluation.titles.teacher import teach
from daywise.schedule.language.title_model import KINDS, SILENCING, Guess, TitleModel, guess, similarity
from daywise.schedule.words import plain


@pytest.mark.parametrize(
    ("fixed", "flexible"),
    [
        ("Orthopaedic consultant", "Scrub the patio"),
        ("Dentist for Tom", "Phone the dentist"),
        ("Lunch with Bo", "Lunch at desk"),
        ("Kontrolle beim Augenarzt", "Garage aufräumen"),
        ("Rendez-vous cardiologue", "Nettoyer la cuisine"),
        ("Vuelo a Lima", "Limpiar la nevera"),
        ("Приём у хирурга", "Помыть холодильник"),
        ("耳鼻科の診察", "台所の掃除"),
        ("정형외과 진료", "방 청소하기"),
    ],
)
def test_an_appointment_is_fixed_and_a_chore_is_not(fixed, flexible):
    assert guess(fixed).fixed > 0.5 > guess(flexible).fixed


@pytest.mark.parametrize(
    "title", ["Geology 7F/G1", "Tog 88", "MED2-Labor VO/04", "Greta Holm", "Skoda service", "xqzv", "", "?!"]
)
def test_a_name_or_a_code_leans_fixed(title):
    assert guess(title).fixed > 0.5


@pytest.mark.parametrize(
    ("title", "kind"),
    [
        ("U13 Hockey v Ashdown", "club"),
        ("Flight to Oslo", "journey"),
        ("Pick up Maya from school", "pickup"),
        ("Mittagessen mit Jo", "lunch"),
        ("Recycling bins", "reminder"),
        ("Annual leave 🌴", "leave"),
        ("WFH Tuesday", "location"),
        ("Uncle Tim's birthday", "birthday"),
    ],
)
def test_kinds(title, kind):
    assert guess(title).kind == kind


@pytest.mark.parametrize(
    "title",
    ["Delivery lead interview", "Holiday choir", "Zoe's birthday party", "Leave for dentist", "Rent tribunal", "Office tour", "Bin Zhao", "Anna OOO", "OOO: dentist", "Urlaubsübergabe"],
)  # fmt: skip
def test_one_word_does_not_silence_an_event(title):
    assert guess(title).kind not in SILENCING


@pytest.mark.parametrize(("likeliest", "kind"), [("chore", "chore"), ("reminder", "other")])
def test_silencing_takes_more_certainty(likeliest, kind):
    chances = tuple({likeliest: 0.7, "meeting": 0.3}.get(each, 0) for each in KINDS)
    assert Guess(0.5, chances).kind == kind


@pytest.mark.parametrize(
    "title", ["", "\x00", "\ud83d", "🦷" * 500, "gym " * 100_000, "ﷺ" * 200], ids=range(6)
)
def test_any_text_gives_probabilities(title):
    found = guess(title)
    assert 0 <= found.fixed <= 1
    assert found.chance(*KINDS) == pytest.approx(1)


def test_similar_titles_share_spelling_and_kind():
    assert similarity("Sprint 9 review", "SPRINT 10 Review!") == pytest.approx(1)
    assert similarity("Piano lesson Mia", "Piano lesson Tom") > 0.6
    assert similarity("Dentist", "Book dentist") < 0.4
    assert similarity("Piano lesson", "Laundry") < 0.1
    assert similarity("", "") == 0


def test_reading_a_title_needs_no_numpy():
    code = "import sys, daywise.schedule.language.title_model as m; m.guess('Tea'); sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_the_shipped_weights_match_the_features_and_the_examples():
    found = figures([(each, guess(each.title)) for each in labelled()[::3]])
    assert found["likeliest kind is right"] > 0.95
    assert found["pairs ordered, other languages"] > 0.98


def test_every_language_has_both_sides_and_no_title_is_on_both_sides_of_the_split():
    seen, unseen = split(labelled())
    assert len({(each.language, each.fixed) for each in unseen}) == 2 * len(LANGUAGES)
    assert not {plain(each.title) for each in seen} & {plain(each.title) for each in unseen}


def test_what_is_fitted_survives_packing():
    examples = [Example("Blorp", "en", "meeting", True), Example("Zindle", "en", "chore", False)]
    typed = list(Typist(["vam", "tesk"]).variations(examples, 50))
    student = fit([each.title for each in typed], targets(typed), np.ones(len(typed)), Size(5003, 1009))
    model = TitleModel(student.packed(Calibration(1, 0, 1)))
    read = [model.guess(title) for title in ("blorps", "zindles")]
    assert [(each.kind, each.fixed > 0.5) for each in read] == [("meeting", True), ("chore", False)]


def test_the_teacher_labels_a_vector_like_its_neighbours():
    examples = [Example("", "en", kind, kind != "chore") for kind in KINDS] * 8
    axes = np.eye(len(KINDS), dtype=np.float32)
    taught = teach(examples, np.tile(axes, (8, 1)), axes)
    assert taught[:, 1:].argmax(1).tolist() == list(range(len(KINDS)))
    assert KINDS[taught[:, 0].argmin()] == "chore"
