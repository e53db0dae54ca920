from tests.qgplatform.web.browser.conftest import page, sign_in  # noqa: F401
