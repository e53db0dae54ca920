"""Django's sessions in the database, read by a prepared query, since every request reads one."""

from datetime import datetime

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from questions.prepared import prepared


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, object]:
        for data in _live_session(self.session_key or "", timezone.now()):
            return self.decode(data)
        # Django then forgets the key, so that nobody can choose their own.
        return super().load()


@prepared
def _live_session(key: str, now: datetime) -> QuerySet[Session, str]:
    return Session.objects.filter(pk=key, expire_date__gt=now).values_list("session_data", flat=True)
