"""The page, in Chromium."""

import json
import os
import shutil
import subprocess
import urllib.parse

import pytest
from driver import PATIENCE, SAMPLE, Index
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait
from server import TOKEN, Server

MARKUP = "<img src=x onerror=\"document.title='run'\"><script>alert(1)</script><b>&amp; '$(x)"
HOSTILE = [
    {
        "id": f"{MARKUP}/{n}#?",
        "title": f"{MARKUP} {n}",
        "label": MARKUP,
        MARKUP: MARKUP,
        "text": f"{MARKUP} zebra {'stripe' * 40} {word}",
    }
    for n, word in enumerate(["mane", "hoof"])
]
FOREIGN = [
    {"id": "ko-1", "title": "싱가포르 회담", "text": "싱가포르에서 정상회담이 열렸다"},
    {"id": "ko-2", "title": "날씨", "text": "오늘 싱가포르는 비가 온다"},
    {"id": "he", "title": "שלום עולם", "text": "שלום לכל העולם"},
]


class Page:
    def __init__(self, browser, server):
        self.browser, self.server = browser, server

    def settle(self):
        idle = """
            const main = document.querySelector("main");
            return main.dataset.address === location.hash && main.ariaBusy === "false";
        """
        WebDriverWait(self.browser, PATIENCE, 0.01).until(lambda one: one.execute_script(idle))
        return self

    def open(self, view="", **parameters):
        self.browser.get(f"{self.server.url}/#/{view}?{urllib.parse.urlencode(parameters)}")
        return self.settle()

    def all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        return [one.get_attribute("textContent") for one in self.all(selector)]

    def click(self, text):
        self.browser.find_element(By.LINK_TEXT, text).click()
        return self.settle()

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()
        return self.settle()

    def tab_to(self, text):
        for _ in range(40):
            if self.press(Keys.TAB).browser.switch_to.active_element.text == text:
                return self
        raise AssertionError(f"Tab does not reach {text}")

    def set(self, name, value):
        self.browser.execute_script("document.querySelector('section details').open = true")
        self.all(f"[name={name}]")[0].send_keys(value, Keys.ENTER)
        return self.settle()


@pytest.fixture(scope="module")
def browser():
    options = webdriver.ChromeOptions()
    # No name resolves, so the browser can reach nothing but the server.
    flags = [
        "headless=new",
        "disable-background-networking",
        "disable-component-update",
        *(["no-sandbox"] if os.geteuid() == 0 else []),  # as root it starts no other way
        "disable-gpu",
        "disable-dev-shm-usage",
        "window-size=1200,900",
    ]
    for flag in [*flags, "host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]:
        options.add_argument(f"--{flag}")
    with webdriver.Chrome(
        service=Service(shutil.which("chromedriver")), options=options
    ) as running:
        yield running


@pytest.fixture(scope="module")
def served(browser, tmp_path_factory):
    index = Index(tmp_path_factory.mktemp("page") / "index")
    index.one("add", SAMPLE / "articles.jsonl")
    index.add(HOSTILE + FOREIGN)
    with Server(index.path) as server:
        page = Page(browser, server).open()
        assert "token" in page.texts("h1")[0]
        assert "wrong" in page.press("guess", Keys.ENTER).texts("[role=alert]")[0]
        assert page.press(TOKEN, Keys.ENTER).texts("h1") == ["35 documents"]
        yield page


@pytest.fixture
def page(served):
    yield served.open()
    assert TOKEN not in served.browser.current_url + served.browser.page_source
    assert [one for one in served.browser.get_log("browser") if one["source"] != "network"] == []


def titles(page, **request):
    return [hit["title"] for hit in page.server.ok("POST", "/query", request)["hits"]]


def test_the_keyboard_searches_follows_and_goes_back(page):
    page.press("/", "lake bed", Keys.ENTER)
    assert page.texts(".hit .name") == titles(page, text="lake bed")
    page.tab_to("Rover finds ancient lake bed on Mars").press(Keys.ENTER)
    assert page.texts(".hit .name") == titles(page, id="space-1")
    page.tab_to("Side by side").press(Keys.ENTER)
    assert "water" in page.texts("mark")
    for heading in ("Rover finds ancient lake bed on Mars", "Your text"):
        page.browser.back()
        assert page.settle().texts("h1") == [heading]


def test_back_returns_to_the_link_that_was_followed(page):
    last = page.texts(".cards .name")[-1]
    page.browser.execute_script("arguments[0].focus()", page.all(".cards .name")[-1])
    top = page.browser.execute_script("return scrollY")
    page.press(Keys.ENTER).browser.back()
    assert page.settle().browser.switch_to.active_element.text == last
    assert page.browser.execute_script("return scrollY") == top > 0


def hits_of_copied_request(page):
    environment = {**os.environ, "DOCSIM_TOKEN": TOKEN, "no_proxy": "*"}
    script = page.texts(".request pre")[0].encode()
    done = subprocess.run("sh", input=script, env=environment, capture_output=True, check=True)
    return [hit["title"] for hit in json.loads(done.stdout)["hits"]]


def test_a_long_text_stays_out_of_the_address_and_is_marked_to_its_end(page):
    paste = "document.getElementById('typed').value = arguments[0]"
    page.press("/").browser.execute_script(paste, "filler's " * 20_000 + "booster")
    assert page.press(Keys.ENTER).texts(".hit .name") == hits_of_copied_request(page) != []
    assert len(page.browser.current_url) < 100
    page.click("Side by side").all("article button")[0].click()
    WebDriverWait(page, PATIENCE).until(lambda _: page.texts("mark") == ["booster"] * 2)


def test_options_are_in_the_address_and_in_a_request_that_runs(page):
    page.open("document", id="weather-3").set("where", "label='weather'").set("distinct", "0.8")
    page.click("Not like this").browser.refresh()
    shown = page.settle().texts(".hit .name")
    assert len(shown) == 3 and hits_of_copied_request(page) == shown


def test_an_error_leaves_the_form_and_an_empty_list_says_why(page):
    page.open("document", id="space-1").set("where", "colour=red")
    assert '"colour"' in page.texts("[role=alert]")[0] and page.all("[name=where]")
    assert "No similar" in page.open("search", q="zzz").texts(".notice")[0]
    assert "No document" in page.open("document", id="gone").texts("[role=alert]")[0]
    assert "no such view" in page.open("constructor").texts(".notice")[0]


def test_heavier_words_are_marked_more(page):
    page.open("search", q="the Mars orbiter found water", hit="space-2")
    terms = page.server.ok(
        "POST", "/query", {"text": "the Mars orbiter found water", "explain": True}
    )["hits"][0]["terms"]
    shares = {
        mark.text.lower(): float(
            page.browser.execute_script(
                "return arguments[0].style.getPropertyValue('--share')", mark
            )
        )
        for mark in page.all("mark")
    }
    assert shares == pytest.approx(
        {one["term"]: one["contribution"] / terms[0]["contribution"] for one in terms}
    )
    korean = page.open("document", id="ko-1", hit="ko-2").texts("article:last-child mark")
    assert "".join(korean).startswith("싱가포르")


def test_the_threshold_moves_and_differences_are_marked(page):
    assert page.open("duplicates", min_score=1).all(".notice")
    page.all("#threshold")[0].send_keys(Keys.HOME)
    groups = page.server.ok("GET", "/duplicates", min_score=0.3)["total"]
    assert len(page.settle().all(".groups > li")) == groups > 1
    assert page.browser.switch_to.active_element.get_attribute("id") == "threshold"
    assert "mane" in page.texts("del") and "hoof" in page.texts("ins")


def test_the_overview_draws_the_confusion_table(page):
    cells = page.server.ok("GET", "/eval")["confusion"]
    right = sum(cell["documents"] for cell in cells if cell["label"] == cell["predicted"])
    assert sum(map(int, page.open("overview").texts("td.right"))) == right
    assert page.click("space").texts("h1") == ["6 documents"]


VIEWS = [
    ("", {"title": "<img"}),
    ("search", {"q": MARKUP}),
    ("document", {"id": HOSTILE[0]["id"], "same": "label"}),
    ("document", {"id": HOSTILE[0]["id"], "hit": HOSTILE[1]["id"]}),
    ("duplicates", {"min_score": 0.5}),
    ("overview", {}),
]


@pytest.mark.parametrize(("view", "parameters"), VIEWS)
def test_markup_stays_text_and_fits_a_phone(page, view, parameters):
    phone = {"width": 360, "height": 700, "deviceScaleFactor": 1, "mobile": False}
    page.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
    page.open(view, **parameters)
    excess = page.browser.execute_script(
        "return document.documentElement.scrollWidth - document.documentElement.clientWidth"
    )
    page.browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
    assert MARKUP in page.texts("main")[0]
    assert not page.all("main img, main script, main b, [role=alert]") and excess <= 0


def test_a_label_with_quotes_leads_to_its_documents(page):
    assert page.open("overview").click(MARKUP).texts("h1") == ["2 documents"]


def test_hebrew_runs_from_the_right(page):
    assert page.open("document", id="he").all("h1")[0].value_of_css_property("direction") == "rtl"


def test_the_policy_allows_only_its_own_files(served):
    policy = served.server.call("GET", "/").headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy and "*" not in policy
