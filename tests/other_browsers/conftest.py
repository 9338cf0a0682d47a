"""Firefox and WebKit, by WebDriver. Each sends all its traffic to the test's own server, as its proxy."""

import os
import shutil
import subprocess
from contextlib import contextmanager, suppress

import pytest
from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver.common.proxy import Proxy

from tests.browser.conftest import build, pytest_configure, serve, server, site  # noqa: F401
from tests.browser.visitor import Visitor

HOLD_CACHES = """window.held = new Map();
setInterval(async () => {
  for (const name of await caches.keys()) {
    if (!held.has(name)) held.set(name, await caches.open(name));
  }
}, 20)"""
# As in Chromium's tests: none runs for long enough to repay the optimising compilers, which take a third of the time.
UNOPTIMISED_WEBKIT = {"JSC_useOMGJIT": "false", "JSC_useFTLJIT": "false", "JSC_useDFGJIT": "false"}
APT = "sudo apt-get install"


class InWebDriver(Visitor):
    def __init__(self, driver):
        self.driver = driver
        self.go, self.refresh, self.back = driver.get, driver.refresh, driver.back

    def run(self, script):
        return self.driver.execute_script(f"return {script}")

    def click(self, script):
        with suppress(StaleElementReferenceException):
            if element := self.run(script):
                element.click()
                return True
        return False

    def type(self, text):
        webdriver.ActionChains(self.driver).send_keys(text).perform()


@pytest.fixture
def is_cold():
    return True


def program(name, installer):
    return shutil.which(name) or pytest.fail(f"{name} is not on PATH; install it with: {installer}", pytrace=False)


@contextmanager
def firefox(proxy):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox") or program("firefox-esr", f"{APT} firefox-esr")
    options.add_argument("-headless")
    options.proxy = proxy
    # A driver turns this off, and then a page may read its neighbours as no player's can.
    options.set_preference("security.fileuri.strict_origin_policy", True)
    options.set_preference("network.proxy.failover_direct", False)
    options.set_preference("network.proxy.allow_bypass", False)
    options.set_preference("javascript.options.wasm_optimizingjit", False)
    driver = program("geckodriver", "micromamba install --channel conda-forge geckodriver")
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        yield browser


@contextmanager
def webkit(proxy):
    driver = program("WebKitWebDriver", f"{APT} webkit2gtk-driver")
    options = webdriver.WebKitGTKOptions()
    options.proxy = proxy
    with display() as number:
        quiet = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1", "GSETTINGS_BACKEND": "memory"}
        service = webdriver.WebKitGTKService(
            driver, env=os.environ | quiet | UNOPTIMISED_WEBKIT | {"DISPLAY": f":{number}"}
        )
        with webdriver.WebKitGTK(options, service) as browser:
            yield browser


@contextmanager
def display():
    """WebKitGTK has no headless mode."""
    command = [program("Xvfb", f"{APT} xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield int(screen.stdout.readline())
        finally:
            screen.terminate()


@pytest.fixture
def launch():
    """WebKit is the nearest thing to an iPhone that can be tried."""
    return webkit


@pytest.fixture
def visitor(launch, server):  # noqa: F811
    address = f"127.0.0.1:{server.port}"
    with launch(Proxy({"proxyType": "manual", "httpProxy": address, "sslProxy": address})) as driver:
        # As narrow as a desktop's window goes, for the phone's layout.
        driver.set_window_size(500, 860)
        if launch is webkit:
            hold_caches(driver, f"http://{address}/no-page")
        yield InWebDriver(driver)


def hold_caches(driver, url):
    """Automated WebKit has no profile on disk, and empties a cache that nothing has open. So another window does."""
    first = driver.current_window_handle
    driver.switch_to.new_window("window")
    driver.set_window_rect(x=520, y=0, width=100, height=100)
    driver.get(url)
    driver.execute_script(HOLD_CACHES)
    driver.switch_to.window(first)
