from django.urls import reverse

from tests.factories import make_user


def test_the_admin_has_no_sign_in_page_of_its_own(client, db):
    page = client.get("/admin/", follow=True)
    assert page.redirect_chain[-1][0] == f"{reverse('web:sign-in')}?next=/admin/"
    client.force_login(make_user())
    assert client.get("/admin/", follow=True).status_code == 403


def test_the_admin_has_no_password_page_of_its_own(admin_client):
    assert admin_client.post("/admin/password_change/").url == "/account/"
