"""A run that was planned with retired kinds of target goes on, and asks why or how about their quotes."""

from typing import Any

from django.db import migrations


def ask_why_instead(apps: Any, _editor: Any) -> None:
    unfinished = (
        apps.get_model("jobs", "Work").objects.filter(job__kind="generate", step="item").exclude(state="done")
    )
    for row in unfinished.iterator():
        retired = [
            each for each in row.payload.get("targets", ()) if each["form"] in ("fact", "gist", "contrast")
        ]
        for target in retired:
            target["form"] = "open"
        if retired:
            row.save(update_fields=["payload"])


class Migration(migrations.Migration):
    dependencies = [("jobs", "0002_model_report")]
    operations = [migrations.RunPython(ask_why_instead, migrations.RunPython.noop)]
