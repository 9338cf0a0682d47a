import pytest

from tests.browser.rolling import open_page
from tests.browser.tables.tavern import CELLAR, INDEX, YARD


@pytest.fixture(scope="session")
def tavern_site(build):
    return build({"index.md": INDEX, "cellar.md": CELLAR})


@pytest.fixture(scope="session")
def yard_site(build):
    return build({"index.md": YARD})


@pytest.fixture
def yard(page, serve, yard_site):
    open_page(page, serve(yard_site).url)
    return page


@pytest.fixture
def tavern(serve, tavern_site):
    return serve(tavern_site)


@pytest.fixture
def upstairs(page, tavern):
    open_page(page, tavern.url)
    return page


@pytest.fixture
def cellar(page, tavern):
    open_page(page, tavern.url + "cellar/")
    return page
