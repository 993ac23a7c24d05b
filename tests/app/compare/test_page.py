import csv
import re
from shutil import copytree, rmtree
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from corpus.sample.pairs import LABEL
from experiment.comparing.across_runs import trained_systems
from experiment.comparing.files import compare_files
from experiment.comparing.runs import open_run
from experiment.jobs.job import Job
from experiment.jobs.lineage import mark_as_clone
from experiment.results import read_results
from experiment.workspace.folder import Workspace
from workbench.comparisons import uploads
from workbench.comparisons.judgments import start_study, studies

pytestmark = pytest.mark.browser

MARKUP = "<b>x</b> *x* $x$ :red[x] =1+1"
LEAK = "2 of the dev pairs also stand in the test set (lines 1, 2)."
UYGHUR = "Ali 3 ئالما سېتىۋالدى ."


@pytest.fixture(scope="module")
def run(workbench, make_run):
    folder = workbench.workspace / "runs"
    make_run(folder / "elsewhere", sample=2)
    make_run(folder / "earlier", rule="head first")
    return make_run(
        folder / "grid", pairs=(100, 200), seeds=(1, 2), demonstration=True, notes=[LEAK]
    )


def settled(page):
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")


def upload(page, label, files):
    payloads = [
        {"name": name, "mimeType": "text/plain", "buffer": "\n".join(lines).encode()}
        for name, lines in files.items()
    ]
    field = page.get_by_test_id("stFileUploader").filter(has_text=label)
    with page.expect_response(re.compile("upload_file")):
        field.locator("input").set_input_files(payloads)


def download(page, button):
    with page.expect_download() as started:
        button.click()
    return started.value


def figure(page, title):
    return page.locator(".js-plotly-plot").filter(has_text=title)


def saved_comparison(workbench, run, name):
    outputs = [run / f"systems/{system}-100-1/dev.txt" for system in ("sup", "reorder")]
    folder = workbench.workspace / "comparisons" / name
    uploads.save_comparison(folder, compare_files([run / "dev.reference"], outputs))
    return folder


def study_of(workbench, folder, size):
    run = open_run(folder)
    baseline, _, system = (each.system("dev") for each in trained_systems([run]))
    workspace = Workspace.open(workbench.workspace)
    return start_study(workspace, run.sample("dev"), baseline, system, size=size)


def rename(page, button, name):
    button.click()
    page.get_by_role("dialog").get_by_role("textbox").fill(name)
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_have_count(0)


def remove(page, button, named):
    button.click()
    expect(page.get_by_role("dialog")).to_contain_text(named)
    page.get_by_role("button", name="Yes, remove it").click()
    expect(page.get_by_text(f"Removed {named}")).to_be_visible()


def test_a_bucket_opens_its_dev_sentences(page, run):
    page.goto("/compare?run=grid")
    expect(page.get_by_text(LABEL)).to_be_visible()
    expect(page.get_by_text(f"grid: {LEAK}")).to_be_visible()
    expect(page.get_by_role("link", name="Run on real data")).to_be_visible()
    expect(page.get_by_text("reorder is better than sup on BLEU")).to_be_visible()
    expect(figure(page, "RIBES by amount of real data")).to_be_attached()

    page.get_by_role("textbox", name="Buckets start at").fill("10, 12, 30, 40")
    page.keyboard.press("Enter")
    plot = figure(page, "BLEU by reference length").filter(has_text="10–11")
    expect(plot.locator(".scatterlayer .point")).to_have_count(3 * 3)  # no point in empty buckets
    settled(page)
    plot.locator(".scatterlayer .point").nth(1).click(force=True, delay=100)
    expect(page.get_by_text("6 of 60 sentences")).to_be_visible()
    expect(page.locator(".sentence header")).to_have_text([re.compile("1[01] tokens")] * 6)

    card = page.locator(".sentence").first
    reference = card.locator(".reference p").inner_text().replace(" ", "+")
    expect(card.get_by_role("link")).to_have_attribute(
        "href", re.compile(re.escape(f"sentence={reference}") + "$")
    )
    page.get_by_role("button", name="Reference length: 10–11").click()
    expect(page.get_by_text("60 of 60 sentences")).to_be_visible()
    page.get_by_role("radio", name="test").click()
    expect(page.get_by_text("40 of 40 sentences")).to_be_visible()
    expect(page.get_by_text("These are test sentences")).to_be_visible()
    expect(card.get_by_role("link")).to_have_count(0)


def test_a_run_shows_its_languages_running_text_and_cased_scores(page, workbench, make_cased_run):
    folder = make_cased_run(workbench.workspace / "runs/teka")
    results = read_results(folder)
    (folder / "winner.raw").write_bytes((folder / "dev.reference.running").read_bytes())
    results.sets["dev"].outputs["Winner"] = "winner.raw"
    (folder / "results.json").write_text(results.model_dump_json(), "utf-8")
    page.goto("/compare?run=teka")
    cased = page.locator(".scores").filter(has_text="Cased scores")
    expect(cased.get_by_role("row").filter(has_text="Winner")).to_contain_text("100.00")
    expect(cased).to_contain_text("Spanish to Teka")
    expect(cased).to_contain_text(f"{read_results(folder).runs[0].dev.cased.chrf_plus_plus:.2f}")
    expect(page.locator("body")).not_to_contain_text("English")

    page.get_by_role("button", name="Upload translations").click()
    raw = (folder / "dev.reference.running").read_text("utf-8").splitlines()
    upload(page, "Outputs, one file", {"perfect": raw})
    page.get_by_role("button", name="Add to the comparison").click()
    expect(cased.get_by_role("row").filter(has_text="perfect")).to_contain_text("100.00")

    page.get_by_role("tab", name="Is it real?").click()
    expect(page.get_by_text("Cased chrF++ against sup")).to_be_visible()
    page.get_by_role("tab", name="Side by side").click()
    card = page.locator(".sentence").first
    expect(card.locator(".reference .label")).to_have_text("Reference Teka")
    expect(card.locator(".reference p")).to_have_text(re.compile(r"^¿Ne\+ \d+k\+ma:é, .*é\?$"))


def test_uploads_stay_text_read_right_to_left_and_survive_a_reload(page, run):
    page.goto("/compare?run=grid&tab=Side+by+side")
    page.get_by_role("button", name="Upload translations").click()
    page.get_by_text("With my own references").click()
    upload(page, "References", {"reference.ug": [UYGHUR, "ئۇ كەلدى . ياخشى بولدى"]})
    upload(page, "Outputs, the baseline", {"*x* $x$": ["ئالما Ali 3 سېتىۋالدى", "ئۇ"]})
    upload(page, "Source", {"source.en": [MARKUP, "She came."]})
    page.get_by_role("button", name="Compare", exact=True).click()
    expect(page).to_have_url(re.compile("upload=upload"))
    page.reload()

    card = page.locator(".sentence").filter(has_text=MARKUP)
    expect(card.locator(".translation .label")).to_have_text("*x* $x$")
    expect(card.locator(".misplaced")).to_have_text("ئالما")
    expect(card.locator(".missing")).to_have_text(".")
    words = card.locator(".reference span")
    assert words.first.bounding_box()["x"] > words.last.bounding_box()["x"]
    card.get_by_role("button", name="Word order").click()
    expect(card.locator("svg path")).to_have_count(4)
    line, word = (
        card.locator(f".order {tag}.misplaced").bounding_box() for tag in ("path", "span")
    )
    assert line["x"] + line["width"] == pytest.approx(word["x"] + word["width"] / 2, abs=5)


def test_an_output_from_elsewhere_joins_a_run(page, run):
    references = (run.parent / "elsewhere/dev.reference").read_text().splitlines()
    page.goto("/compare?run=elsewhere&tab=Is+it+real%3F")
    page.get_by_role("button", name="Upload translations").click()
    upload(page, "Outputs", {"big model": references[1:]})
    page.get_by_role("button", name="Add to the comparison").click()
    expect(
        page.get_by_text("big model: this has 59 lines, but the references have 60")
    ).to_be_visible()
    page.get_by_role("button", name="Remove big model").click()
    upload(page, "Outputs", {"big model": [line.upper() for line in references]})
    settled(page)
    page.get_by_role("button", name="Add to the comparison").click()
    expect(page.get_by_text("big model is better than sup on BLEU")).to_be_visible()
    expect(page.get_by_text("BLEU of each row minus each column")).to_be_visible()

    page.get_by_role("combobox", name="Beside other runs").click()
    page.get_by_role("option", name="grid").click()
    expect(page.get_by_text("elsewhere and grid have different dev sets")).to_be_visible()
    expect(page.get_by_role("table")).to_have_count(0)


def test_what_changed_since_the_run_before(page, run):
    page.goto("/compare?run=grid&tab=What+changed%3F")
    expect(page.locator(".diff .removed").first).to_contain_text("head first")
    expect(page.locator(".diff .added").first).to_contain_text("head last")
    expect(page.get_by_role("row").filter(has_text="reorder · earlier")).to_be_visible()
    expect(figure(page, "Learning curves").locator(".scatterlayer .trace")).to_have_count(3)


def test_a_clone_shows_its_one_change_against_its_original(page, run, make_run):
    original, _, clone = (make_run(run.with_name(name)) for name in ("first", "latest", "clone"))
    for folder, more in ((original, ""), (clone, "monolingual_lines = 9")):
        (folder / "experiment.toml").write_text(f'data = "sample"\ncorrections = "own"\n{more}')
    mark_as_clone(Job(clone), Job(original))
    page.goto("/compare?run=clone&tab=What+changed%3F")
    expect(page.get_by_role("combobox", name="Before: run")).to_have_value("first")
    expect(page.locator(".diff :is(.added, .removed)")).to_have_text(["+monolingual_lines = 9"])


def test_flattered_dev_scores_are_marked_and_the_verdict_avoids_them(page, run, make_run):
    make_run(run.with_name("stored"), systems=("sup", "reorder", "back"))
    page.goto("/compare?run=stored")
    expect(page.get_by_role("rowheader", name="back (tuned on dev)").first).to_be_visible()
    expect(page.get_by_role("columnheader").first).to_have_attribute("colspan", "1")
    expect(figure(page, "BLEU by reference length")).to_contain_text("back (tuned on dev)")
    expect(page.get_by_text("reorder is better than sup on BLEU")).to_be_visible()
    page.get_by_role("radio", name="test").click()
    expect(page.get_by_text("back is better than sup on BLEU")).to_be_visible()
    expect(page.get_by_text("tuned on")).to_have_count(0)


def test_judging_is_blind_and_resumes(page, run, workbench):
    page.goto("/compare?run=grid&tab=Judge&judge=one")
    page.get_by_role("spinbutton", name="Sentences").fill("3")
    page.get_by_role("button", name="Draw the sentences").click()
    expect(page.get_by_text("0 of 3 judged")).to_be_visible()
    study = studies(Workspace.open(workbench.workspace))[0]
    for done, item in enumerate(study.design.items):
        expect(page.get_by_text(f"{done} of 3 judged")).to_be_visible()
        if done == 2:
            page.reload()
        expect(page.locator(".sentence")).to_contain_text(item.reference)
        expect(page.locator(".sentence")).not_to_contain_text("reorder")
        expect(page.get_by_role("table")).to_have_count(0)
        settled(page)
        side = "AB"[page.locator(".translation p").all_inner_texts().index(item.system)]
        page.get_by_role("button", name=f"{side} is better").click()
    expect(page.get_by_role("row").nth(1).get_by_role("cell")).to_have_text(
        ["3", "3", "100%", "0", "0%", "0", "0%", "0.250"]
    )
    study.record("two", study.design.items[0], "equal")
    page.reload()
    expect(page.get_by_role("row").filter(has_text="one and two")).to_contain_text("0%")


def test_no_judgment_is_lost_in_a_restart(page, make_run, workbench):
    study = study_of(workbench, make_run(workbench.workspace / "runs/again", rule="again"), 3)
    page.goto("/compare?run=again&tab=Judge&judge=one")
    equal = page.get_by_role("button", name="Equal")
    equal.click()
    expect(page.get_by_text("1 of 3 judged")).to_be_visible()
    settled(page)
    workbench.stop()
    expect(equal).to_be_disabled()
    workbench.start()
    equal.click()  # as soon as it can be, which is before the new server has drawn the page
    expect(page.get_by_text("2 of 3 judged")).to_be_visible()
    assert list(study.answers("one").lines) == [item.line for item in study.design.items[:2]]

    settled(page)
    workbench.stop()
    expect(equal).to_be_disabled()
    study.record("one", study.design.items[1], None)
    workbench.start()
    expect(page.get_by_text("1 of 3 judged")).to_be_visible()  # drawn again without a click


def test_a_key_after_the_name_is_one_judgment_and_a_judge_can_be_renamed(
    page, make_run, workbench, slow
):
    study = study_of(workbench, make_run(workbench.workspace / "runs/keys", rule="keys"), 4)
    slow(page, 0.3)
    page.goto("/compare?run=keys&tab=Judge")
    page.get_by_role("textbox", name="Judge's name").press_sequentially("O'Brien")
    page.keyboard.press("Enter")
    for done in (0, 1):
        expect(page.get_by_text(f"{done} of 4 judged")).to_be_visible()
        settled(page)
        page.keyboard.press("a")
    expect(page.get_by_text("2 of 4 judged")).to_be_visible()
    assert [(each.judge, len(each.lines)) for each in study.everyone()] == [("O'Brien", 2)]

    rename(page, page.get_by_role("button", name="Rename"), "Ní Bhriain")
    expect(page.get_by_text("Judging as Ní Bhriain")).to_be_visible()
    assert [(each.judge, len(each.lines)) for each in study.everyone()] == [("Ní Bhriain", 2)]


def test_an_unfinished_study_stays_blind_belongs_to_its_run_and_outlives_it(
    page, run, make_run, workbench
):
    folder = make_run(workbench.workspace / "runs/brief", rule="brief")
    study = study_of(workbench, folder, 5)
    study.record("one", study.design.items[0], "first")
    panel, totals = page.get_by_role("tabpanel"), page.get_by_role("table")
    page.goto("/compare?run=brief&tab=Judge")
    expect(page.get_by_text("I am not judging")).to_be_visible()
    settled(page)
    expect(totals).to_have_count(0)
    assert "reorder" not in panel.inner_text() + page.get_by_label("Study").last.input_value()

    page.goto("/compare?run=earlier&tab=Judge")
    expect(page.get_by_text("Studies of other systems")).to_be_visible()
    expect(page.get_by_role("textbox", name="Judge's name")).to_have_count(0)

    rmtree(folder)
    page.get_by_role("combobox", name="Run or upload").click()
    page.get_by_role("option", name="All blind studies").click()
    page.get_by_text("I am not judging").click()
    expect(page.get_by_role("heading", name="reorder against sup")).to_be_visible()
    remove(page, page.get_by_role("button", name="Remove study"), f"the study '{study.title}'")
    assert not study.folder.exists()


def test_uploads_are_renamed_and_removed_by_name_with_a_way_back(page, run, workbench):
    folder = saved_comparison(workbench, run, "mine")
    files = {path: path.read_bytes() for path in folder.rglob("*.txt")}
    first, _ = uploads.saved_outputs(folder / "outputs")
    page.goto("/compare?upload=mine&tab=Is+it+real%3F")
    page.get_by_text("Rename or remove uploads").click()
    buttons = page.get_by_role("button", name="Remove", exact=True)
    remove(page, buttons.first, f"the uploaded output '{first}'")
    expect(page.get_by_text("Choose or upload a second system")).to_be_visible()
    page.get_by_role("button", name="Undo").click()
    expect(buttons).to_have_count(2)
    assert {path: path.read_bytes() for path in folder.rglob("*.txt")} == files

    rename(page, page.get_by_role("button", name="Rename").first, "old: 1/2")
    expect(page.get_by_text("is better than old: 1/2 on BLEU")).to_be_visible()
    rename(page, page.get_by_role("button", name="Rename").last, "Ana's")
    expect(page).to_have_url(re.compile("upload=Ana"))
    page.get_by_text("Rename or remove uploads").click()
    whole = page.get_by_role("button", name="Remove this whole comparison")
    remove(page, whole, "the comparison 'Ana's'")
    assert not folder.with_name("Ana's").exists()
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("button", name="Undo")).to_have_count(0)
    assert "old: 1/2" in uploads.saved_outputs(folder.with_name("Ana's") / "outputs")


def test_the_page_keeps_its_test_set_and_opens_on_its_first_tab(page, run):
    page.goto("/compare?run=earlier")
    page.get_by_role("radio", name="test").click()
    on_test = page.get_by_text("The 40 sentences of the test set of earlier")
    expect(on_test).to_be_visible()
    page.reload()
    expect(on_test).to_be_visible()
    page.get_by_role("tab", name="Side by side").click()
    expect(page.get_by_text("40 of 40 sentences")).to_be_visible()
    page.get_by_role("link", name="Start", exact=True).click()
    expect(page.get_by_role("tab")).to_have_count(0)
    settled(page)
    page.get_by_role("link", name="Compare", exact=True).first.click()
    expect(on_test).to_be_visible()
    expect(page.get_by_role("tab", name="Scores")).to_have_attribute("aria-selected", "true")


def test_a_grey_bar_opens_its_bucket_whatever_was_searched_for(page, run):
    page.goto("/compare?run=earlier&tab=Side+by+side")
    page.get_by_role("searchbox", name="Search").fill("nowhere")
    page.keyboard.press("Enter")
    expect(page.get_by_text("0 of 60 sentences", exact=True)).to_be_visible()
    page.get_by_role("tab", name="Scores").click()
    bar = figure(page, "BLEU by reference length").locator(".barlayer .point").first
    expect(bar).to_be_visible()
    settled(page)
    bar.click(force=True, delay=100)
    expect(page.get_by_text(re.compile("^[1-9][0-9]? of 60 sentences"))).to_be_visible()
    expect(page.get_by_role("button", name="Reference length: <")).to_be_visible()


def test_long_names_leave_the_verdict_room(page, run, workbench):
    outputs = saved_comparison(workbench, run, "long") / "outputs"
    for number, name in enumerate(uploads.saved_outputs(outputs)):
        uploads.rename_output(outputs, name, f"{'WMT_big_finetuned.' * 3}{number}")
    page.set_viewport_size({"width": 1280, "height": 800})
    page.goto("/compare?upload=long")
    verdict = page.get_by_role("alert").filter(has_text="is better than")
    expect(figure(page, "BLEU by reference length")).to_be_visible()
    assert verdict.bounding_box()["width"] > 350


def test_a_verdict_on_one_seed_offers_three(page, run):
    link = page.get_by_role("link", name="again with three seeds")
    page.goto("/compare?run=grid")
    expect(page.get_by_text("allows for how much training varies")).to_be_visible()
    expect(link).to_have_count(0)
    page.goto("/compare?run=earlier")
    expect(page.get_by_text("rests on one seed of each system")).to_be_visible()
    expect(link).to_have_attribute("href", re.compile(r"runs\?clone=earlier&seeds=3"))


def test_exports(page, run, tmp_path):
    page.goto("/compare?run=grid&tab=Export")
    svg = download(page, figure(page, "BLEU by reference length").locator(".modebar-btn"))
    assert svg.suggested_filename == "bleu-by-reference-length.svg"
    assert "no-reorder" in ElementTree.parse(svg.path()).getroot().itertext()

    def saved(label):
        return download(page, page.get_by_role("button", name=label)).path().read_text("utf-8-sig")

    assert r"\caption{BLEU by amount of real data." in saved("LaTeX tables")
    assert next(csv.DictReader(saved("Scores as CSV").splitlines()))["system"] == "sup"
    assert len(saved("Sentences as CSV").splitlines()) == 1 + 60
    (tmp_path / "report.html").write_text(saved("HTML report"), "utf-8")

    page.context.set_offline(True)
    page.goto((tmp_path / "report.html").as_uri())
    expect(
        figure(page, "RIBES by reference length").locator(".scatterlayer .point").first
    ).to_be_visible()
    expect(page.get_by_text(LABEL)).to_be_visible()
    page.get_by_role("button", name="Word order").first.click()
    expect(page.locator(".order path").first).to_be_attached()


def test_trained_systems_translate_and_show_attention(page, make_run, workbench, tmp_path):
    from nmt.settings import Settings
    from nmt.stream import fixed
    from nmt.training import train

    pairs = [(["梟", "が", "鳴く"], ["owls", "hoot"])] * 300 + [(["字"], list("abcdefghijkl"))] * 3
    small = Settings(embedding_size=16, hidden_size=16, epochs=8, learning_rate=0.03)
    train(fixed(pairs), pairs[:2], tmp_path / "model", small)
    for model in make_run(workbench.workspace / "runs/trained").glob("systems/*/model"):
        copytree(tmp_path / "model", model, dirs_exist_ok=True)

    page.goto("/compare?run=trained&tab=Translate")
    page.get_by_role("textbox", name="A sentence to translate").fill("梟が鳴く")
    page.keyboard.press("Enter")
    expect(page.locator(".sentence p")).to_have_text(["Owls hoot"] * 3)
    labels = figure(page, "no-reorder").locator(".xtick").filter(has_text=re.compile("."))
    expect(labels).to_have_text(["梟", "が", "鳴く"])
    page.get_by_role("tab", name="Side by side").click()
    page.get_by_role("button", name="Attention").first.click()
    expect(page.get_by_role("dialog").locator(".heatmaplayer image")).to_have_count(3)
