import pytest

from .accessibility import assert_accessible, assert_reflows


def test_the_checks_notice_faults(phone):
    page = phone().page
    page.goto("/accounts/login/")
    assert_accessible(page)
    assert_reflows(page)

    page.locator("h1").evaluate("heading => heading.style.color = '#222'")
    with pytest.raises(AssertionError, match="In dark, color-contrast at h1"):
        assert_accessible(page)

    page.locator("h1").evaluate("heading => heading.style.width = '330px'")
    with pytest.raises(AssertionError, match="sideways at 320 px: <h1"):
        assert_reflows(page)
