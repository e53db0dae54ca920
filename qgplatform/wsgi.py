import gc
import os
from importlib import import_module

from django.conf import settings
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "qgplatform.settings")
application = get_wsgi_application()

# A page that reads many rows sets off full garbage collections, which stall every request.
# Freezing the loaded code keeps them from walking it each time.
import_module(settings.ROOT_URLCONF)
gc.freeze()
# Such a page also makes tuples by the ten thousand, and by default every 700 set off a collection.
gc.set_threshold(50_000)
