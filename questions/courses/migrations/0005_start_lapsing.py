from datetime import timedelta

from django.db import migrations
from django.db.migrations.state import StateApps
from django.utils import timezone


def count_from_today(apps: StateApps, schema_editor: object) -> None:
    given = apps.get_model("courses", "Membership").objects.filter(from_launch=True)
    given.update(lapses_at=timezone.now() + timedelta(days=30))


class Migration(migrations.Migration):
    dependencies = [("courses", "0004_lapsing_roles")]

    operations = [migrations.RunPython(count_from_today, migrations.RunPython.noop)]
