"""Naming the accurate parser in the studio starts nothing until the user has seen its cost."""

import pytest
from playwright.sync_api import expect
from studio_page import OBJECT_FIRST

pytestmark = pytest.mark.browser


def test_the_studio_goes_on_with_the_fast_parser_and_offers_to_start(studio, page):
    offer = page.get_by_role("button", name="Start parsing")
    studio.write(f"parser en_core_web_trf\n{OBJECT_FIRST}")
    studio.click("Apply")
    expect(page.get_by_text("trees and figures come from en_core_web_sm")).to_be_visible()
    expect(offer).to_be_visible()

    studio.write(OBJECT_FIRST)
    studio.click("Apply")
    expect(offer).to_be_hidden()
