"""Drives the rule studio in a browser."""

HEADER = "language en\ntrees dependency spacy\n\n"
OBJECT_FIRST = 'rule "Object first"\n  at VB*\n  move dobj before self\n'
POSTPOSITIONS = 'rule "Postpositions"\n  at prep\n  head last\n'
SENTENCE = "The girl sold the boat."
TREE = (
    "1\tكىتاب\t_\tNOUN\t_\t_\t3\tobj\t_\t_\n"
    "2\t3\t_\tNUM\t_\t_\t1\tnummod\t_\t_\n"
    "3\tئالدىم\t_\tVERB\t_\t_\t0\troot\t_\t_\n"
)


class Studio:
    def __init__(self, page, name):
        self.page, self.name = page, name
        self.editor = page.get_by_role("textbox", name="Rules")
        self.tau = page.locator('[data-figure="Tau now"]')
        self.status = page.locator(".editor [role=status]")
        self.links = page.locator("[data-panel=before] line.link")
        self.after = page.locator("[data-panel=after] .text")

    def open(self, sentences="Dev pairs", corpus="sample"):
        self.page.goto(f"/rules?corpus={corpus}&rules={self.name}&sentences={sentences}")
        self.settle()
        return self

    def settle(self):
        self.page.locator(".studio[aria-busy=false]").wait_for()

    def click(self, name):
        self.page.get_by_role("button", name=name, exact=True).first.click()
        self.settle()

    def write(self, rules, key="Control+Enter"):
        self.editor.fill(HEADER + rules)
        self.editor.press(key)
        self.settle()

    def show(self, text, mode="Try a sentence"):
        self.page.get_by_label("What to do").select_option(label=mode)
        self.page.get_by_label("Sentence or search").fill(text)
        self.page.keyboard.press("Enter")
        self.settle()

    def word(self, form, panel="after"):
        return self.page.locator(f"[data-panel={panel}] .form").get_by_text(form, exact=True)

    def drag(self, form, onto, *, offset=0, panel="after"):
        self.word(form, panel).hover()
        self.page.mouse.down()
        box = self.word(onto, panel).bounding_box()
        self.page.mouse.move(box["x"] + box["width"] / 2 + offset, box["y"] + 8, steps=3)
        self.page.mouse.up()
        self.settle()

    def type(self, text, **pace):
        self.editor.press("Control+End")
        self.page.keyboard.type(text, **pace)

    def relabel(self, old, new, field="Relation"):
        self.page.locator("[data-panel=before] .chip", has_text=old).first.click()
        self.page.get_by_label(field).fill(new)
        self.click("Correct")

    def link(self, word, translated):
        self.page.locator("[data-panel=before] .form").nth(word).click()
        self.page.locator("[data-panel=before] .translated").nth(translated).click()

    def upload(self, name, text, button="Add"):
        upload = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
        self.page.locator("input[type=file]").set_input_files(upload)
        self.page.get_by_test_id("stFormSubmitButton").get_by_text(button).click()

    def score(self):
        return float(self.tau.inner_text().replace("−", "-"))
