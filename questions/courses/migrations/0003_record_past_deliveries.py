from django.db import migrations
from django.db.migrations.state import StateApps


def record_past_deliveries(apps: StateApps, _schema_editor: object) -> None:
    Event = apps.get_model("courses", "Event")
    Event.objects.bulk_create(
        Event(
            created_at=sent.sent_at,
            user_id=sent.sent_by_id,
            deed="download" if sent.destination.startswith("download:") else "push",
            course_id=sent.quiz.course_id,
            detail=f"“{sent.title}”. {sent.label}",
            versions=sent.versions,
        )
        for sent in apps.get_model("bank", "Delivery").objects.select_related("quiz").order_by("sent_at")
    )


class Migration(migrations.Migration):
    dependencies = [("bank", "0001_initial"), ("courses", "0002_oversight")]

    operations = [migrations.RunPython(record_past_deliveries, migrations.RunPython.noop)]
